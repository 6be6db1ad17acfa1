import type { Problem } from '../../../core/objects/codecs.js'
import { renderProblem } from '../../../core/objects/errors/render.js'
import { escapeLine } from '../../../core/objects/text/terminal.js'
import { EXIT, type Io } from './io.js'

const SHOWN_PROBLEMS = 100

export function printWarnings(problems: readonly Problem[], io: Io): void {
  for (const problem of problems) io.err(`warning: ${escapeLine(renderProblem(problem))}\n`)
}

/** Prints what is wrong with the input, and gives the exit status. */
export function printProblems(problems: readonly Problem[], io: Io): number {
  for (const problem of problems.slice(0, SHOWN_PROBLEMS)) io.err(`${escapeLine(renderProblem(problem))}\n`)
  if (problems.length > SHOWN_PROBLEMS) io.err(`and ${problems.length - SHOWN_PROBLEMS} more problems\n`)
  return EXIT.badInput
}
