import * as E from 'fp-ts/lib/Either.js'
import { type Fields, jsonEqual } from '../../../core/objects/json/fields.js'
import type { Random } from '../../apiserver/contract/api-server.js'
import { pick } from '../histories/history.js'
import { type Edit, lineOf, type Move, movesAt, VERBS, withMove } from './moves.js'
import { holdsWork, isWithin, type Place, valuesUnder } from './places.js'
import type { WriteVerb } from './referee.js'
import type { Subject } from './subjects.js'
import type { Draft } from './values.js'

/** The specs that an object goes through after the scenario's own. */
export interface Journey {
  readonly specs: readonly Fields[]
  /** The others are applied. Nothing follows a patch, since an apply would not undo it. */
  readonly lastVerb: WriteVerb
}

interface Leg extends Journey {
  readonly edit: Edit
}

/** A rule that the schema does not show may want all of an object's fields, or few, or some. */
const RICHNESS_BY_TRY = [1, 0, 0.5, 0.5, 0, 0.3, 0.7, 0.5]
const TRIES_IN_COMPANY = 2
const COMPANION_VERBS: readonly string[] = ['set', 'unset', 'change']
const MAX_COMPANION_TRIES = 24
const MIN_BATCH_SIZE = 16
/** A large schema gets larger batches, and no more of them. */
const FULL_BATCHES = 8
const MAX_BATCHES = 24
const MAX_WALK_MOVES = 5
const MAX_WALK_TRIES = 20

const unchanged = (object: Fields): Edit => ({ before: object, after: object, paths: [] })

const hasRules = (place: Place | undefined): boolean => !!place?.schema['x-kubernetes-validations']?.length

/** Makes edits of one object that its server takes. */
export class Editor {
  /** By verb, and then the shallowest first. */
  readonly moves: readonly Move[]

  constructor(readonly subject: Subject) {
    const all = subject.places
      .filter((place) => !subject.pinned.some((patterns) => isWithin(place, patterns)))
      .flatMap(movesAt)
    this.moves = VERBS.flatMap((verb) => all.filter((move) => move.verb === verb))
  }

  /** One move alone. */
  single(move: Move, random: Random, from: Fields = this.subject.object): Journey | undefined {
    return this.attempt(from, unchanged(from), move, random)
  }

  /** Every move in few journeys: each makes many moves of one verb in one edit. */
  *batches(random: Random): Generator<Journey, void> {
    for (const verb of VERBS) {
      let waiting = this.moves.filter((move) => move.verb === verb && !holdsWork(move.place))
      const size = Math.max(MIN_BATCH_SIZE, waiting.length / FULL_BATCHES)
      const possible = new Set<Move>()
      for (let count = 0; waiting.length > 0 && count < MAX_BATCHES; count++) {
        const { journey, left } = this.batch(waiting, size, possible, random)
        if (journey) yield journey
        waiting = left
      }
    }
  }

  /** A few moves at random, each from where the last has ended. */
  walk(random: Random): Journey | undefined {
    const specs: Fields[] = []
    let lastVerb: WriteVerb = 'apply'
    let left = 1 + Math.floor(random() * MAX_WALK_MOVES)
    for (let tries = 0; left > 0 && lastVerb === 'apply' && tries < MAX_WALK_TRIES; tries++) {
      // Deep fields outnumber the others, and matter less.
      const [first, second] = [pick(this.moves, random), pick(this.moves, random)]
      const move = first.place.keys.length <= second.place.keys.length ? first : second
      const leg = this.single(move, random, specs.at(-1))
      if (!leg) continue
      specs.push(...leg.specs)
      lastVerb = leg.lastVerb
      left--
    }
    return specs.length > 0 ? { specs, lastVerb } : undefined
  }

  /** Moves that clash with those before them are left for the next batch, if they are `possible` alone. */
  private batch(
    moves: readonly Move[],
    size: number,
    possible: Set<Move>,
    random: Random,
  ): { journey?: Journey; left: Move[] } {
    const { object } = this.subject
    const left: Move[] = []
    let leg: Leg | undefined
    for (const move of moves) {
      const isFull = leg !== undefined && leg.edit.paths.length >= size
      const next = isFull ? undefined : this.attempt(object, leg?.edit ?? unchanged(object), move, random)
      if (!next && leg && !isFull && !possible.has(move) && this.single(move, random)) possible.add(move)
      if (next) leg = next
      else if (isFull || (leg && possible.has(move))) left.push(move)
    }
    return { journey: leg, left }
  }

  private attempt(from: Fields, edit: Edit, move: Move, random: Random): Leg | undefined {
    const { referee } = this.subject
    for (const next of this.proposals(edit, move, random)) {
      if (!next || !this.isFit(next.before) || !this.isFit(next.after)) continue
      const detour = this.isAlike(from, next.before) ? [] : [next.before]
      const lastVerb = referee.verbFor(detour[0] ?? from, next.after)
      if (lastVerb && detour.every((spec) => referee.verbFor(from, spec) === 'apply'))
        return { edit: next, specs: [...detour, next.after], lastVerb }
    }
    return undefined
  }

  private *proposals(edit: Edit, move: Move, random: Random): Generator<Edit | undefined, void> {
    const draftOf = (richness: number): Draft => ({ random, richness, examples: this.subject.examples })
    const isAlone = edit.paths.length === 0
    for (const richness of RICHNESS_BY_TRY.slice(0, isAlone ? undefined : TRIES_IN_COMPANY))
      yield withMove(edit, move, draftOf(richness))
    // A CEL rule may tie the field to another, which must then change with it or before it.
    const line = lineOf(move.place)
    const ruled = line.filter(
      (place) => hasRules(place) || (place.keys.at(-1) === undefined && hasRules(place.parent)),
    )
    const companions = this.moves.filter(
      ({ verb, place }) =>
        isAlone &&
        COMPANION_VERBS.includes(verb) &&
        ruled.includes(place.parent as Place) &&
        !line.includes(place) &&
        !holdsWork(place),
    )
    for (let tries = 0; tries < Math.min(MAX_COMPANION_TRIES, 4 * companions.length); tries++) {
      const draft = draftOf(pick(RICHNESS_BY_TRY, random))
      const first = withMove(edit, pick(companions, random), draft)
      yield first && withMove(tries % 2 === 0 ? first : unchanged(first.after), move, draft)
    }
  }

  /** Once defaults are filled in. */
  private isAlike(left: Fields, right: Fields): boolean {
    const [first, second] = [this.subject.referee.create(left), this.subject.referee.create(right)]
    return E.isRight(first) && E.isRight(second) && jsonEqual(first.right, second.right)
  }

  /** A field that the scenario itself fills with what no pod may have is not meant for one. */
  private isFit(spec: Fields): boolean {
    const { object, pinned, referee } = this.subject
    return (
      pinned.every((patterns) => jsonEqual(valuesUnder(spec, patterns), valuesUnder(object, patterns))) &&
      referee.unfitForPods(spec).every((place) => referee.unfitForPods(object).includes(place))
    )
  }
}
