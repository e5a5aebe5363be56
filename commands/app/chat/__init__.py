"""Plays the orders in a chat, for `import chat`. Its modules work in this order:

lines       which lines count, whose they are, and which were recorded before
grammar     what each asks for
agreements  results and postponements, which take both sides
playing     the order of play, and what becomes of each order
reply       the answer to the players

`offers` goes the other way: the lines that each player could send now, for their page.
"""
