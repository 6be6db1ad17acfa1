import { describeRef } from '../../../core/objects/object.js'
import { seededRandom } from '../../world/random.js'
import { pick } from '../histories/history.js'
import { Editor, type Journey } from './editor.js'
import type { Subject } from './subjects.js'

export interface Stop extends Journey {
  readonly subject: Subject
  /** Whether it is past the systematic ones, so that timing and faults may be random too. */
  readonly isRandom: boolean
}

/** Further objects of a kind would mostly repeat what these have shown. */
const SYSTEMATIC_SUBJECTS = 3

/** The numbered journeys of one kind: batches that cover every move, then single moves and random walks in turn. */
export class Itinerary {
  private readonly editors: readonly Editor[]
  private readonly batches: Stop[] = []
  private readonly pending: Iterator<Stop, void>
  /** For a turn that finds no valid edit. */
  private readonly fallback: Stop

  /** Throws if there is no valid edit. */
  constructor(
    private readonly kind: string,
    subjects: readonly Subject[],
    private readonly seed: number,
  ) {
    this.editors = subjects.map((subject) => new Editor(subject)).filter(({ moves }) => moves.length > 0)
    this.pending = this.allBatches()
    const first = this.batch(0) ?? this.anySingle()
    if (!first) throw new Error(`cannot vary ${kind}: ${this.obstacle(subjects)}`)
    this.fallback = first
  }

  at(turn: number): Stop {
    const batch = this.batch(turn)
    if (batch) return batch
    const random = seededRandom(this.seed, `edits of ${this.kind} ${turn}`)
    const later = turn - this.batches.length
    const editor = pick(this.editors, random)
    const move = later % 2 === 0 ? editor.moves[later / 2] : undefined
    const single = move && editor.single(move, random)
    const journey = single ?? editor.walk(random)
    return journey
      ? { ...journey, subject: editor.subject, isRandom: !single }
      : { ...this.fallback, isRandom: true }
  }

  /** They are made in order, and only when they are needed. */
  private batch(turn: number): Stop | undefined {
    while (this.batches.length <= turn) {
      const next = this.pending.next()
      if (next.done) break
      this.batches.push(next.value)
    }
    return this.batches[turn]
  }

  private *allBatches(): Generator<Stop, void> {
    for (const editor of this.editors.slice(0, SYSTEMATIC_SUBJECTS))
      for (const journey of editor.batches(seededRandom(this.seed, `batches of ${this.kind}`)))
        yield { ...journey, subject: editor.subject, isRandom: false }
  }

  private anySingle(): Stop | undefined {
    const random = seededRandom(this.seed, `any edit of ${this.kind}`)
    for (const editor of this.editors) {
      for (const move of editor.moves) {
        const journey = editor.single(move, random)
        if (journey) return { ...journey, subject: editor.subject, isRandom: false }
      }
    }
    return undefined
  }

  private obstacle(subjects: readonly Subject[]): string {
    const [editor] = this.editors
    if (editor) return `no edit of ${describeRef(editor.subject.object)} was found that the server takes`
    return subjects.some((subject) => new Editor({ ...subject, pinned: [] }).moves.length > 0)
      ? 'neverVary leaves no field to vary'
      : 'its schema has no field to vary, apart from metadata and status'
  }
}
