import * as E from 'fp-ts/lib/Either.js'
import type { Program } from '../../core/programs/program.js'
import type { Outcome } from '../../core/runtime/passes/interpreter.js'
import { type ReadableFleet, readOnce } from '../../core/runtime/read-once.js'

export type { ReadableFleet }

/** Runs a program once, with no cache, Lease or recorder. A write fails without being sent. */
export async function runReadOnly<A>(program: Program<A>, fleet: ReadableFleet): Promise<A> {
  const outcome = await new Promise<Outcome>((resolve) => readOnce(program, fleet, resolve))
  if (E.isLeft(outcome)) throw outcome.left
  return outcome.right as A
}
