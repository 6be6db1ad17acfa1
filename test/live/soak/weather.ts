import type { IncomingMessage } from 'node:http'
import { answerAsGateway, answerAsServer, type Call, passBack } from '../../adapters/kubernetes/gateway.js'

const IDLE_LIMIT_MS = 35_000
const MAX_DELAY_MS = 3_000

/** What a gateway does to a watch that has been quiet for too long: it resets it, or forgets it in silence. */
type Idleness = 'reset' | 'silence'

/** A gateway's ways of being bad. `counts` says how often it was each. */
export function weather(random: () => number, idleness: Idleness, counts: Record<string, number>) {
  const count = (what: string) => (counts[what] = (counts[what] ?? 0) + 1)

  function relayWatch({ response }: Call, answer: IncomingMessage) {
    passBack(answer, response)
    const timer = setTimeout(() => {
      count(`idle watches ended by ${idleness}`)
      if (idleness === 'reset') response.destroy()
      else answer.unpipe(response)
    }, IDLE_LIMIT_MS)
    answer.on('data', () => timer.refresh())
    response.on('close', () => clearTimeout(timer))
  }

  const forward = (call: Call) =>
    call.forward(call.isWatch ? (answer) => relayWatch(call, answer) : undefined)

  const troubles: [name: string, share: number, act: (call: Call) => unknown][] = [
    ['requests dropped', 0.02, ({ response }) => response.destroy()],
    ['answers dropped', 0.02, (call) => call.forward((answer) => answer.resume() && call.response.destroy())],
    ['requests swallowed', 0.002, () => undefined],
    ['gateway errors', 0.02, (call) => answerAsGateway(call, 502 + Math.floor(random() * 3))],
    ['throttled', 0.03, (call) => answerAsServer(call, 429, 'TooManyRequests', { 'retry-after': '2' })],
    ['delayed', 0.05, (call) => setTimeout(forward, random() * MAX_DELAY_MS, call)],
  ]

  return (call: Call) => {
    let drawn = random()
    const trouble = troubles.find(([, share]) => (drawn -= share) < 0)
    if (!trouble) return forward(call)
    count(trouble[0])
    return trouble[2](call)
  }
}
