import { isDeepStrictEqual } from 'node:util'
import * as E from 'fp-ts/lib/Either.js'
import { renderProblem } from '../../core/objects/errors/render.js'
import { type DecodeError, decodeError } from '../../core/objects/codecs.js'
import type { Cancel } from '../../core/runtime/io/transport.js'
import { causeOf } from '../files/file-error.js'
import { illegalLabelsOf } from './config-labels.js'
import type { FleetConfig } from './config.js'
import { accessesOf, type ConnectOptions } from './connect.js'
import type { Log } from './log.js'
import type { Operator } from './operator.js'

const POLL_MS = 250
/** An edit counts once this many further reads have found it unchanged: a writer may not have finished. */
const SETTLE_POLLS = 4
/** A refused edit is tried again, as its context may yet appear in the kubeconfig. */
const RETRY_POLLS = 20
const SHOWN_PROBLEMS = 20
const FIXED_KEYS = ['kubeconfig', 'hub', 'controllers', 'lease', 'listen', 'limits'] as const

export interface ConfigFile {
  /** What was read at the start. */
  readonly text: string
  read(): E.Either<DecodeError, string>
  parse(text: string): E.Either<DecodeError, FleetConfig>
}

/** YAML that is cut off is often still valid, and half a label would take a member's objects away. */
const looksCutOff = (text: string, before: string): boolean =>
  !/[\n\r}] *$/.test(text) && (before.endsWith('\n') || before.startsWith(text))

function checkEdit(
  file: ConfigFile,
  text: string,
  before: string,
  running: FleetConfig,
): E.Either<DecodeError, FleetConfig> {
  const parsed = file.parse(text)
  if (E.isLeft(parsed)) return parsed
  const edited = parsed.right
  if (looksCutOff(text, before))
    return E.left(edited.refuse([{ path: [], message: 'the file looks cut off; end its last line' }]))
  const changed = [
    ...FIXED_KEYS.filter((key) => !isDeepStrictEqual(edited[key], running[key])),
    ...(isDeepStrictEqual(edited.written.routing ?? {}, running.written.routing ?? {}) ? [] : ['routing']),
  ]
  const problems = [
    ...changed.map((key) => ({ path: [key], message: 'a change here needs a restart' })),
    // No selector can name such a label, so the member would lose its copies.
    ...illegalLabelsOf(edited, running),
  ]
  return problems.length > 0 ? E.left(edited.refuse(problems)) : parsed
}

/** Follows edits to the members. It reads by path, which sees renames and swapped links that a watch misses. */
export function followEdits(
  file: ConfigFile,
  started: FleetConfig,
  options: ConnectOptions,
  operator: Operator,
  log: Log,
): Cancel {
  let inForce = file.text
  let running = started
  let seen: E.Either<DecodeError, string> = E.right(inForce)
  let unchangedPolls = 0
  let reported: readonly string[] = []
  let cancelled = false

  const apply = async (read: E.Either<DecodeError, string>): Promise<DecodeError | undefined> => {
    if (E.isLeft(read)) return read.left
    if (read.right === inForce) return undefined
    const edited = checkEdit(file, read.right, inForce, running)
    if (E.isLeft(edited)) return edited.left
    const accesses = await accessesOf(edited.right, options)
    if (E.isLeft(accesses)) return accesses.left
    if (cancelled) return undefined
    operator.setMembers(edited.right.members, accesses.right)
    inForce = read.right
    running = edited.right
    log.write('info', 'the edited configuration is in force')
    return undefined
  }

  const poll = async (): Promise<void> => {
    const read = file.read()
    unchangedPolls = isDeepStrictEqual(read, seen) ? unchangedPolls + 1 : 0
    seen = read
    if (unchangedPolls === 0) reported = []
    if (unchangedPolls % RETRY_POLLS === SETTLE_POLLS) {
      const refusal = await apply(read).catch((thrown: unknown) =>
        decodeError([{ path: [], message: causeOf(thrown) }]),
      )
      const problems = refusal?.problems.slice(0, SHOWN_PROBLEMS).map(renderProblem) ?? []
      if (refusal && !isDeepStrictEqual(problems, reported))
        log.write('error', 'the edited configuration is refused, and nothing changes', { problems })
      reported = problems
      operator.configCurrent = !refusal
    }
    if (!cancelled) timer = setTimeout(() => void poll(), POLL_MS)
  }

  let timer = setTimeout(() => void poll(), POLL_MS)
  return () => {
    cancelled = true
    clearTimeout(timer)
  }
}
