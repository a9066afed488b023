"""What a knowledge base says of a text: candidates, links and types."""
