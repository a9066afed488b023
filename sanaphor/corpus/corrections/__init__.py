"""Makes corrections, checks them against each other, and applies them to stored documents."""
