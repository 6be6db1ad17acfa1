import * as E from 'fp-ts/lib/Either.js'
import type { Effect } from '../../programs/effects.js'
import { gather } from './gather.js'
import { type Program, ProgramFailure } from '../../programs/program.js'
import { valueText } from '../../objects/errors/value-text.js'

/** What was thrown, or the value. */
export type Outcome = E.Either<unknown, unknown>
export type Resume = (outcome: Outcome) => void
/** Carries out an effect and resumes the program, during the call or later. */
export type Perform = (effect: Exclude<Effect, { type: 'all' }>, resume: Resume) => void

export const outcomeOf = <A>(action: () => A): E.Either<unknown, A> => E.tryCatch(action, (thrown) => thrown)

/** A loop over cached reads lets no time pass, so nothing else would ever stop it. */
const MAX_STEPS_WITHOUT_WAITING = 2_000_000

const isProgram = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && Symbol.iterator in value && 'next' in value

/** Steps a program to its end. It loops rather than recurses, as most effects resume at once. */
export function interpret(program: Program<unknown>, perform: Perform, done: Resume): void {
  if (!isProgram(program)) {
    return done(
      E.left(
        new TypeError('expected a program: write a generator (function*), not an async or plain function'),
      ),
    )
  }
  let stepping = false
  let ready: Outcome | undefined
  const resume: Resume = (outcome) => {
    ready = outcome
    if (stepping) return
    stepping = true
    for (let steps = 0; ready; steps++) {
      if (steps > MAX_STEPS_WITHOUT_WAITING) {
        return done(E.left(new RangeError('the program loops without ever waiting for a request')))
      }
      const input: Outcome = ready
      ready = undefined
      let next: IteratorResult<Effect, unknown>
      try {
        next = E.isRight(input) ? program.next(input.right) : program.throw(input.left)
      } catch (thrown) {
        return done(E.left(thrown))
      }
      if (next.done) return done(E.right(next.value))
      dispatch(next.value, perform, resume)
    }
    stepping = false
  }
  resume(E.right(undefined))
}

function dispatch(effect: Effect, perform: Perform, resume: Resume): void {
  if (typeof (effect as Effect | undefined)?.type !== 'string') {
    return resume(
      E.left(new TypeError(`a program is run with yield*, not with yield; it yielded ${valueText(effect)}`)),
    )
  }
  if (effect.type !== 'all') return perform(effect, resume)
  gather<Program<unknown>, Outcome>(
    effect.programs,
    (program, finish) => interpret(program, perform, finish),
    (outcomes) => resume(combined(outcomes)),
  )
}

/** A bug comes before any expected failure, which `attempt` would take for the whole story. */
function combined(outcomes: readonly Outcome[]): Outcome {
  if (outcomes.every(E.isRight)) return E.right(outcomes.map(({ right }) => right))
  const thrown = outcomes.filter(E.isLeft)
  return thrown.find(({ left }) => !(left instanceof ProgramFailure)) ?? (thrown[0] as Outcome)
}
