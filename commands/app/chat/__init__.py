"""Plays the orders in a chat, for `import chat`. Its modules work in this order:

fetching    the chats that a Discord bot reads
inbox       each line and its fate, as the ledger's file keeps them
accounts    whose a message is
recognising which lines the inbox already has
lines       which lines count, and what an edit changes
grammar     what each asks for
agreements  results and postponements, which take both sides
playing     the order of play, and what becomes of each order
reply       the answer to the players

`advancing` plays them between the referee's own steps, for `advance`.
`offers` goes the other way: the lines that each player could send now, for their page.
"""
