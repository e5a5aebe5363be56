"""The commands of play by chat: orders in, and posts out."""
