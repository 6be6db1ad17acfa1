import * as E from 'fp-ts/lib/Either.js'
import { type Fields, jsonEqual } from '../../../core/objects/json/fields.js'
import type { Random } from '../../apiserver/contract/api-server.js'
import { pick } from '../histories/history.js'
import { type Edit, type Move, movesAt, VERBS, withMove } from './moves.js'
import { describePlace, holdsWork, isWithin, valuesUnder } from './places.js'
import type { Subject } from './subjects.js'

/** The specs that an object goes through after the scenario's own. */
export interface Journey {
  readonly title: string
  readonly specs: readonly Fields[]
}

/** A rule that the schema does not show may want all of an object's fields, or few, or some. */
const RICHNESS_BY_TRY = [1, 0, 0.5, 0.5, 0, 0.3, 0.7, 0.5]
const TRIES_IN_COMPANY = 2
const MIN_BATCH_SIZE = 16
/** A large schema gets larger batches, and no more of them. */
const FULL_BATCHES = 8
const MAX_BATCHES = 24
const MAX_WALK_MOVES = 5
const MAX_WALK_TRIES = 20

const unchanged = (object: Fields): Edit => ({ before: object, after: object, paths: [] })

const titleOf = ({ verb, place }: Move): string => `${verb} ${describePlace(place)}`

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
    const edit = this.attempt(from, unchanged(from), move, random)
    return edit && { title: titleOf(move), specs: this.specsOf(from, edit) }
  }

  /** Every move in few journeys: each makes many moves of one verb in one edit. */
  *batches(random: Random): Generator<Journey, void> {
    const { object } = this.subject
    for (const verb of VERBS) {
      const moves = this.moves.filter((move) => move.verb === verb && !holdsWork(move.place))
      const size = Math.max(MIN_BATCH_SIZE, moves.length / FULL_BATCHES)
      const possible = new Set<Move>()
      let waiting = moves
      for (let count = 0; waiting.length > 0 && count < MAX_BATCHES; count++) {
        let edit = unchanged(object)
        const made: Move[] = []
        waiting = waiting.filter((move) => {
          if (made.length >= size) return true
          const next = this.attempt(object, edit, move, random)
          if (next) [edit] = [next, made.push(move)]
          // One that clashes with the others waits for the next batch.
          else if (made.length > 0 && (possible.has(move) || this.single(move, random))) possible.add(move)
          else possible.delete(move)
          return !next && possible.has(move)
        })
        const more = made.length > 1 ? ` and ${made.length - 1} more` : ''
        if (made[0]) yield { title: titleOf(made[0]) + more, specs: this.specsOf(object, edit) }
      }
    }
  }

  /** A few moves at random, each from where the last has ended. */
  walk(random: Random): Journey | undefined {
    const specs: Fields[] = []
    let left = 1 + Math.floor(random() * MAX_WALK_MOVES)
    for (let tries = 0; left > 0 && tries < MAX_WALK_TRIES; tries++) {
      // Deep fields outnumber the others, and matter less.
      const [first, second] = [pick(this.moves, random), pick(this.moves, random)]
      const move = first.place.keys.length <= second.place.keys.length ? first : second
      const leg = this.single(move, random, specs.at(-1))
      specs.push(...(leg?.specs ?? []))
      if (leg) left--
    }
    return specs.length > 0 ? { title: 'edits at random', specs } : undefined
  }

  private attempt(from: Fields, edit: Edit, move: Move, random: Random): Edit | undefined {
    const { examples, referee } = this.subject
    for (const richness of RICHNESS_BY_TRY.slice(0, edit.paths.length > 0 ? TRIES_IN_COMPANY : undefined)) {
      const next = withMove(edit, move, { random, examples, richness })
      if (!next || !this.keepsPinned(next.before) || !this.keepsPinned(next.after)) continue
      if (!referee.allows(next.before, next.after)) continue
      if (this.isAlike(from, next.before) || referee.allows(from, next.before)) return next
    }
    return undefined
  }

  private specsOf(from: Fields, { before, after }: Edit): Fields[] {
    return this.isAlike(from, before) ? [after] : [before, after]
  }

  /** Once defaults are filled in. */
  private isAlike(left: Fields, right: Fields): boolean {
    const [first, second] = [this.subject.referee.create(left), this.subject.referee.create(right)]
    return E.isRight(first) && E.isRight(second) && jsonEqual(first.right, second.right)
  }

  private keepsPinned(spec: Fields): boolean {
    const { object, pinned } = this.subject
    return pinned.every((patterns) => jsonEqual(valuesUnder(spec, patterns), valuesUnder(object, patterns)))
  }
}
