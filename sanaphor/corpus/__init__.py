"""What depends on a whole store: identities, corrections, the queue for review, and exports."""
