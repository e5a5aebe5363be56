"""The desk is a second front end on `Campaign`: pages in the browser, with no rules of their own."""
