import * as E from 'fp-ts/lib/Either.js'
import type { Fields } from '../../../core/objects/json/fields.js'
import { stringifyJson } from '../../../core/objects/json/json-text.js'
import type { Kind } from '../../../core/objects/object.js'
import type { Random } from '../contract/api-server.js'
import type { Endpoint } from '../contract/webhooks.js'

/** A review for a webhook. It gets its uid when it is sent. */
export interface Question {
  readonly endpoint: Endpoint
  readonly timeoutSeconds: number
  /** All but its `request`. */
  readonly review: Kind & { readonly response?: Fields }
  readonly request: Fields
  /** Tells apart calls that may look the same, such as a webhook's first and second. */
  readonly turn: string
}

/** The review that came back, with the uid that was sent; or why none did. */
export type Answer = E.Either<string, { readonly uid: string; readonly review: Fields }>

/** Thrown to give up a try, which must not have changed anything. */
export class Unanswered {
  constructor(readonly questions: ReadonlyMap<string, Question>) {}
}

/**
 * One request, through all of its tries. A try ends at the first webhook whose answer it lacks, and the next
 * starts from the beginning. An answer holds only for the very same review, so each try sees the same time and
 * random numbers; and if another write came between, the review differs and the webhook is asked again.
 */
export class Exchange {
  private answers = new Map<string, Answer>()
  private earlier = new Map<string, Answer>()
  private readonly kept = new Map<string, unknown>()
  private readonly draws: number[] = []
  private drawn = 0

  constructor(
    readonly nowMs: number,
    private readonly source: Random,
  ) {}

  /** Starts a try. Answers that the last one had no use for are dropped. */
  rewind(): void {
    this.drawn = 0
    this.earlier = this.answers
    this.answers = new Map()
  }

  random(): number {
    return (this.draws[this.drawn++] ??= this.source())
  }

  /** What `make` gave in the first try that came this far. */
  once<Value>(name: string, make: () => Value): Value {
    if (!this.kept.has(name)) this.kept.set(name, make())
    return this.kept.get(name) as Value
  }

  /** Each item with the answer to its question. Those that are missing are asked for side by side. */
  ask<Item extends { readonly question: Question }>(
    items: readonly Item[],
  ): readonly (readonly [Item, Answer])[] {
    const missing = new Map<string, Question>()
    const answered = items.flatMap((item) => {
      const key = stringifyJson(item.question)
      const answer = this.answers.get(key) ?? this.earlier.get(key)
      if (answer) this.hear(key, answer)
      else missing.set(key, item.question)
      return answer ? [[item, answer] as const] : []
    })
    if (missing.size > 0) throw new Unanswered(missing)
    return answered
  }

  askOne(question: Question): Answer {
    return this.ask([{ question }])[0]?.[1] ?? E.left('no answer')
  }

  hear(key: string, answer: Answer): void {
    this.answers.set(key, answer)
  }
}
