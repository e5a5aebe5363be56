"""Gives orders and their fields plain titles. One that isn't listed goes by its name on the command line."""

from ledger.words.language import phrase, tr

_ORDERS = {
    "join": phrase("Add a player"), "team": phrase("Put in a team"), "leave": phrase("Take a player out"),
    "rename": phrase("Rename a player"), "change-rules": phrase("Change the rules"),
    "battle": phrase("Record a result"), "challenge": phrase("Make a challenge"), "bye": phrase("Give a bye"),
    "roll": phrase("Roll dice"), "gain": phrase("Add to a track"), "lose": phrase("Take from a track"),
    "spend": phrase("Spend points"), "set-tracks": phrase("Set tracks"), "note": phrase("Write a note"),
    "skip": phrase("Mark an absence"), "end-turn": phrase("End the turn"),
    "end-season": phrase("End the season"), "finish": phrase("Finish the campaign"),
    "tiebreak": phrase("Break a tie"), "place": phrase("Place armies"), "move": phrase("Move an army"),
    "hold": phrase("Hold an army"), "support": phrase("Give support"), "roll-mines": phrase("Roll for mines"),
    "roll-moves": phrase("Roll for movement"), "claim": phrase("Claim a tile"),
    "build": phrase("Put up a building"), "postpone": phrase("Postpone a battle"),
    "next-phase": phrase("Next phase"), "ally": phrase("Make an alliance"), "unally": phrase("End an alliance"),
    "mission draw": phrase("Draw a Mission"), "mission play": phrase("Play a Mission"),
    "mission give": phrase("Give a Mission"), "disciple add": phrase("Add a disciple"),
    "disciple train": phrase("Train a disciple"), "disciple promote": phrase("Promote a disciple"),
    "disciple remove": phrase("Remove a disciple"), "travel": phrase("Leave or come home"),
    "fight start": phrase("Start a fight"), "fight end": phrase("End the fight"),
    "stage add": phrase("Add to the stage"), "stage enter": phrase("Enter the stage"),
    "stage move": phrase("Move on the stage"), "stage remove": phrase("Take off the stage"),
    "stage flip": phrase("Turn a token over"), "stage take": phrase("Take a token"),
    "set-tile": phrase("Edit a tile"), "set-army": phrase("Put an army elsewhere"),
    "picture": phrase("Change the map's picture"), "change-map": phrase("Change the map"),
    "do": phrase("Do an action"), "unit add": phrase("Add a unit"), "unit remove": phrase("Remove a unit"),
    "unit rename": phrase("Rename a unit"), "mark": phrase("Put a mark"), "unmark": phrase("Take a mark off"),
    "pair": phrase("Arrange games"), "unpair": phrase("Withdraw a game"), "group": phrase("Make a group"),
    "handle": phrase("Set a name in the chat"), "deadline": phrase("Set a deadline"),
    "dice commit": phrase("Seal the dice"), "dice salt": phrase("Add a player's phrase"),
    "dice reveal": phrase("Reveal the dice secret"), "import results": phrase("Import results"),
    "import chat": phrase("Import a chat"), "import fixtures": phrase("Import fixtures"),
    "import dice": phrase("Import a dice log"),
}  # fmt: skip
_FIELDS = {
    "action": phrase("Action"), "again": phrase("The same sheet again"), "against": phrase("Against"),
    "ally": phrase("For an ally"), "amount": phrase("Amount"), "amounts": phrase("Amount, then track"),
    "army": phrase("Army"), "building": phrase("Building"), "by": phrase("By whom"),
    "capital": phrase("Capital"), "card": phrase("Card"), "cell": phrase("Cell"), "chats": phrase("File"),
    "colour": phrase("Colour"), "columns": phrase("Column"), "counts_as": phrase("Counts as"),
    "date": phrase("Date"), "dates": phrase("Dates"), "deck": phrase("Deck"), "dice": phrase("Real dice"),
    "die": phrase("Die"), "disciple": phrase("Disciple"), "draw": phrase("A draw"), "effect": phrase("Effect"),
    "failed": phrase("It failed"), "figure": phrase("Figure"), "final": phrase("For good"),
    "first": phrase("Who goes first"), "forfeit": phrase("Who forfeits"), "fortress": phrase("Fortress"),
    "handle": phrase("Name in the chat"), "join": phrase("Add new players"), "kind": phrase("Kind"),
    "knockout": phrase("Players in a knockout"), "levels": phrase("Track and level"),
    "lost": phrase("All lost"), "lots": phrase("Draw lots"), "mine": phrase("Mine"), "name": phrase("Name"),
    "names": phrase("Player"), "new": phrase("New"), "note": phrase("Note"), "off_map": phrase("Off the map"),
    "opponent": phrase("Opponent"), "opponents": phrase("Opponent"), "origin": phrase("From"),
    "other": phrase("With whom"), "owed": phrase("All that is owed"), "owner": phrase("Owner"),
    "phrase": phrase("Phrase"), "player": phrase("Player"), "players": phrase("Player"),
    "purpose": phrase("What for"), "reason": phrase("Reason"), "resource": phrase("Resource"),
    "retreat": phrase("Retreat to"), "roll": phrase("Dice to roll"), "round_robin": phrase("All play all"),
    "save": phrase("Saving roll"), "score": phrase("Game's score"), "settings": phrase("Setting"),
    "sheet": phrase("File"), "siege": phrase("A siege"), "tab": phrase("Sheet"), "target": phrase("Target"),
    "team": phrase("Team"), "terrain": phrase("Terrain"), "text": phrase("Text"), "tile": phrase("Tile"),
    "tiles": phrase("Tile"), "trap": phrase("Trap"), "turn": phrase("Turn"), "turns": phrase("Turns"),
    "twice": phrase("Twice"), "unit": phrase("Unit"), "unplayed": phrase("Not played"),
    "until": phrase("Until"), "what": phrase("Dice or table"), "when": phrase("When"), "where": phrase("Where"),
    "winner": phrase("Winner"),
}  # fmt: skip


def order_title(command: str) -> str:
    return tr(_ORDERS.get(command) or command.replace("-", " ").capitalize())


def field_title(name: str) -> str:
    return tr(_FIELDS.get(name) or name.replace("_", " ").capitalize())
