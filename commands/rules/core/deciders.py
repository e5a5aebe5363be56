"""The decider of each of the core's orders. Those in which a game may join are given the games."""

from functools import partial

from commands.rules.core import battles, calendar, challenges, charter, endings, players, rolls, tracks
from commands.rules.engine.deciding import Decider
from commands.rules.engine.game import Games
from ledger.schema.core import orders
from ledger.schema.records import Order


def core_deciders(games: Games) -> dict[type[Order], Decider]:
    return {
        orders.Battle: partial(battles.battle, games=games),
        orders.Challenge: challenges.challenge,
        orders.Team: players.team,
        orders.Handle: players.handle,
        orders.Deadline: calendar.deadline,
        orders.Bye: battles.bye,
        orders.EndTurn: partial(calendar.end_turn, games=games),
        orders.EndSeason: partial(calendar.end_season, games=games),
        orders.Finish: calendar.finish,
        orders.New: charter.new,
        orders.ChangeRules: partial(charter.change_rules, games=games),
        orders.Tiebreak: endings.tiebreak,
        orders.Join: partial(players.join, games=games),
        orders.Leave: partial(players.leave, games=games),
        orders.Skip: players.skip,
        orders.Rename: players.rename,
        orders.Note: players.note,
        orders.Roll: rolls.roll,
        orders.ImportDice: rolls.import_dice,
        orders.Gain: partial(tracks.gain, games=games),
        orders.Lose: partial(tracks.lose, games=games),
        orders.SetTracks: tracks.set_tracks,
        orders.Spend: tracks.spend,
    }
