/** The shapes of docs/protocol.md, as types. This module holds no code. */

/** @typedef {string | null} Card A rank and a suit, such as "TH"; null is face down. */
/** @typedef {"hit" | "stand" | "double" | "split" | "surrender"} Move */
/** @typedef {"natural" | "win" | "push" | "lose" | "bust" | "surrender"} Outcome */

/**
 * @typedef {object} Rules
 * @property {"stands_17" | "hits_soft_17" | "hits_17"} dealer
 * @property {string} natural_pays
 * @property {number} decks
 * @property {"9-11" | "any"} double_on
 * @property {boolean} double_after_split
 * @property {"rank" | "value"} split_on
 * @property {number} max_hands
 * @property {boolean} resplit_aces
 * @property {boolean} hit_split_aces
 * @property {boolean} surrender
 * @property {boolean} peek
 * @property {number} penetration
 */

/**
 * @typedef {object} Settings
 * @property {Rules} rules
 * @property {number} seats
 * @property {"in_turn" | "all_at_once"} pace
 * @property {number} min_bet
 * @property {number} max_bet
 * @property {number} bet_seconds
 * @property {number} turn_seconds
 * @property {boolean} hints
 */

/**
 * @typedef {object} Hand
 * @property {Card[]} cards
 * @property {number} total 0 in playback, until a card lands.
 * @property {boolean} soft
 * @property {number} stake
 * @property {boolean} natural
 * @property {boolean} bust
 * @property {boolean} doubled
 * @property {boolean} surrendered
 * @property {boolean} done
 * @property {Outcome | null} outcome
 * @property {number | null} net
 */

/** @typedef {Pick<Hand, "cards" | "total" | "soft" | "natural" | "bust">} Dealer */
/** @typedef {{kind: "bet", decision: string, min: number, max: number}} BetQuestion */
/** @typedef {{kind: "insurance", decision: string, max: number}} InsuranceQuestion */
/**
 * @typedef {object} PlayQuestion
 * @property {"play"} kind
 * @property {string} decision
 * @property {number} hand
 * @property {Partial<Record<Move, number>>} moves
 * @property {Partial<Record<Move, string>>} unavailable
 */
/** @typedef {BetQuestion | InsuranceQuestion | PlayQuestion} Question */

/**
 * @typedef {object} Seat
 * @property {number} id
 * @property {number | null} place
 * @property {number | null} player
 * @property {string} name
 * @property {boolean} bot
 * @property {number} bankroll
 * @property {number} net
 * @property {boolean} away
 * @property {boolean} sitting_out
 * @property {boolean} idle
 * @property {boolean} leaving
 * @property {number | null} bet
 * @property {number} last_bet
 * @property {number} insurance
 * @property {Hand[]} hands
 * @property {Question | null} question
 * @property {number | null} rank
 * @property {number} rebuys
 * @property {boolean} may_rebuy
 */

/**
 * @typedef {object} Night
 * @property {"gathering" | "playing" | "over"} stage
 * @property {number} round
 * @property {number} rounds
 * @property {number} stack
 * @property {boolean} latecomers
 * @property {boolean} hidden_bets
 * @property {string | null} rematch
 */

/** @typedef {{deadline: number, length: number}} Clock */

/**
 * @typedef {object} Table
 * @property {string} name
 * @property {boolean} public
 * @property {"open" | "paused" | "closed"} status
 * @property {"paused" | "closed" | null} pending
 * @property {"host" | "operator" | null} paused_by
 * @property {number | null} host
 * @property {boolean} host_gone
 * @property {number[]} muted
 * @property {Settings} settings
 * @property {Settings | null} next_settings
 * @property {number} round
 * @property {"betting" | "insurance" | "playing"} phase
 * @property {Clock | null} clock
 * @property {Dealer} dealer
 * @property {{number: number, decks: number, size: number, left: number, commitment: string, open: boolean}} shoe
 * @property {string[]} contributions
 * @property {Record<string, Seat>} seats
 * @property {boolean} seat_free
 * @property {Record<string, string>} watchers
 * @property {{name: string, net: number}[]} departed
 * @property {Night | null} night
 */

/** @typedef {{type: string} & Record<string, any>} TableEvent */
/** @typedef {{type: string} & Record<string, any>} Frame */
/** @typedef {{type: string} & Record<string, unknown>} Command */

export {};
