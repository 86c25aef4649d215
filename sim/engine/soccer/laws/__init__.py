"""The referee, and the laws that he applies."""
