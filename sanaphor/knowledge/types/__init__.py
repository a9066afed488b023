"""The classes of mentions and entities, and how they are ranked."""
