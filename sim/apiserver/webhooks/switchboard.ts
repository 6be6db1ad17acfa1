import * as E from 'fp-ts/lib/Either.js'
import { isFields } from '../../../core/objects/json/fields.js'
import { parseJson, stringifyJson } from '../../../core/objects/json/json-text.js'
import type { Cancel } from '../../../core/runtime/io/transport.js'
import type { ApiServerOptions } from '../contract/api-server.js'
import { internalError, Refusal, refusal } from '../contract/refusal.js'
import type { WebhookCaller, WebhookReply } from '../contract/webhooks.js'
import { randomUid } from '../storage/generated-values.js'
import type { Store } from '../storage/store.js'
import { type Answer, Exchange, type Question, Unanswered } from './exchange.js'

/** What a real server gives a request. It ends one whose webhook keeps changing the object under it. */
const REQUEST_LIMIT_MS = 34_000

const timedOut = (): Refusal =>
  refusal(504, 'Timeout', 'Timeout: request did not complete within the allotted timeout', {})

function answerOf({ endpoint, timeoutSeconds }: Question, uid: string, reply: WebhookReply): Answer {
  const { host, port, path } = endpoint
  const url = `https://${host.includes(':') ? `[${host}]` : host}:${port}${path}?timeout=${timeoutSeconds}s`
  if ('failure' in reply) return E.left(`Post "${url}": ${reply.failure}`)
  if (reply.status < 200 || reply.status > 206) {
    const note = reply.status >= 300 && reply.status < 400 ? ', and no redirect is followed' : ''
    return E.left(`Post "${url}": the answer has status ${reply.status}${note}`)
  }
  const review = E.tryCatch(() => parseJson(reply.body), String)
  if (E.isRight(review) && isFields(review.right)) return E.right({ uid, review: review.right })
  return E.left(`Post "${url}": the answer is not a JSON object`)
}

/** Runs work that may need webhooks, again and again until it has their answers. */
export class Switchboard {
  caller: WebhookCaller | undefined
  /** Of the try that is running. */
  private current: Exchange | undefined

  constructor(
    private readonly store: Store,
    private readonly outside: Pick<ApiServerOptions, 'now' | 'random'>,
  ) {}

  readonly now = (): number => this.current?.nowMs ?? this.outside.now()
  readonly random = (): number => this.current?.random() ?? this.outside.random()

  /** `finish` is called during this call if no webhook is needed, and never after the work is cancelled. */
  run<Result>(work: (exchange?: Exchange) => Result, finish: (result: Result | Refusal) => void): Cancel {
    const exchange = this.caller && new Exchange(this.outside.now(), this.outside.random)
    let isWanted = true
    const end = (result: Result | Refusal): void => {
      isWanted = false
      finish(result)
    }
    const attempt = (): void => {
      if (!isWanted) return
      const outcome = this.store.exclusively(() => this.tryOnce(work, exchange))
      if (!(outcome instanceof Unanswered)) end(outcome)
      else if (exchange && this.outside.now() - exchange.nowMs < REQUEST_LIMIT_MS)
        this.send(outcome, exchange, resume)
      else end(timedOut())
    }
    const resume = (): void => {
      try {
        attempt()
      } catch (thrown) {
        // Whoever made the request is no longer there to catch this, and would wait for ever.
        if (isWanted) end(internalError(`the simulator failed: ${String(thrown)}`))
        throw thrown
      }
    }
    attempt()
    return () => void (isWanted = false)
  }

  private tryOnce<Result>(
    work: (exchange?: Exchange) => Result,
    exchange: Exchange | undefined,
  ): Result | Refusal | Unanswered {
    const outer = this.current
    this.current = exchange
    exchange?.rewind()
    try {
      return work(exchange)
    } catch (thrown) {
      if (thrown instanceof Unanswered || thrown instanceof Refusal) return thrown
      throw thrown
    } finally {
      this.current = outer
    }
  }

  private send({ questions }: Unanswered, exchange: Exchange, resume: () => void): void {
    let waiting = questions.size
    for (const [key, question] of questions) {
      const { endpoint, timeoutSeconds, review, request } = question
      const uid = randomUid(this.outside.random)
      const body = stringifyJson({ ...review, request: { uid, ...request } })
      this.caller?.({ ...endpoint, timeoutSeconds, body }, (reply) => {
        exchange.hear(key, answerOf(question, uid, reply))
        if (--waiting === 0) resume()
      })
    }
  }
}
