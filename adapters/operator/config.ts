import { dirname, resolve } from 'node:path'
import * as E from 'fp-ts/lib/Either.js'
import { describeUnknown } from '../../core/objects/text/nearest.js'
import {
  decode,
  type Decoded,
  decodeError,
  type DecodeError,
  integer,
  listOf,
  mapOf,
  matching,
  nonEmptyText,
  type Problem,
  refined,
  satisfying,
  struct,
  text,
} from '../../core/objects/codecs.js'
import { isFields, itemsAt, valueAt } from '../../core/objects/json/fields.js'
import type { Labels } from '../../core/objects/object.js'
import type { RoutingTable } from '../../core/routing/table.js'
import type { LeaseName } from '../../core/runtime/election.js'
import { routingCodec, routingProblems, tableOf } from '../../core/routing/written-routing.js'
import { duration, durationMs } from '../../core/objects/duration.js'
import { parseDocuments, type SourceFile } from '../../core/documents/documents.js'
import { causeOf } from '../files/file-error.js'
import { readText } from '../files/text.js'
import { type ClientLimits, DEFAULT_LIMITS } from '../kubernetes/cluster-client.js'
import { type Address, addressCodec, parseAddress } from './address.js'
import { DEFAULT_SERVICE_TIMEOUT_MS } from '../outside/service-calls.js'

const VERSION = 1
const HOUR_MS = 3_600_000
const DEFAULT_LISTEN = '127.0.0.1:9464'
const DEFAULT_LEASE: LeaseName = { namespace: 'fleetwright-system', name: 'fleetwright' }

const timeout = refined(duration, (written) =>
  durationMs(written) < 1 || durationMs(written) > HOUR_MS ? 'must be from 1ms to 1h' : undefined,
)

const objectName = (name: string, pattern: RegExp) =>
  matching(`${name}: lower-case letters, digits and dashes`, pattern)

const hubCodec = refined(
  struct(
    {},
    {
      name: nonEmptyText,
      context: nonEmptyText,
      inCluster: satisfying<true>('true', { const: true }, (x) => x === true),
    },
  ),
  ({ context, inCluster }) =>
    (context === undefined) === (inCluster === undefined)
      ? 'needs exactly one of context and inCluster: true'
      : undefined,
)

export const configCodec = struct(
  {
    version: satisfying<1>('1', { const: VERSION }, (x) => x === VERSION),
    hub: hubCodec,
    members: listOf(struct({ context: nonEmptyText }, { name: nonEmptyText, labels: mapOf(text) })),
  },
  {
    kubeconfig: nonEmptyText,
    routing: routingCodec,
    controllers: listOf(nonEmptyText),
    lease: struct(
      {},
      {
        namespace: objectName('a namespace', /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/),
        name: objectName('a name', /^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$/),
      },
    ),
    listen: addressCodec,
    limits: struct(
      {},
      {
        requestTimeout: timeout,
        watchTimeout: timeout,
        serviceTimeout: timeout,
        stopTimeout: timeout,
        concurrency: integer(1, 1000),
      },
    ),
  },
)

/** A fleet's configuration as it is written: the same in a file and in code. */
export type FleetConfigData = Decoded<typeof configCodec>

export interface MemberConfig {
  readonly name: string
  readonly context: string
  readonly labels: Labels
}

/** A checked configuration, with its defaults filled in. */
export interface FleetConfig {
  /** An absolute path. */
  readonly kubeconfig?: string
  /** Without a context, it is the cluster that this process runs in. */
  readonly hub: { readonly name: string; readonly context?: string }
  readonly members: readonly MemberConfig[]
  readonly routing?: RoutingTable
  /** Absent: `placement` and all of the user's. */
  readonly controllers?: readonly string[]
  readonly lease: LeaseName
  readonly listen: Address
  readonly limits: ClientLimits & { readonly serviceTimeoutMs: number; readonly stopTimeoutMs: number }
  readonly written: FleetConfigData
  /** Gives problems their places in the file, if there is one. */
  readonly refuse: (problems: readonly Problem[]) => DecodeError
}

const textAt = (value: unknown, key: string): string | undefined => {
  const found = valueAt(value, key)
  return nonEmptyText.is(found) ? found : undefined
}

const hubName = (hub: unknown): string => textAt(hub, 'name') ?? textAt(hub, 'context') ?? 'hub'

/** Works on unchecked input, so that these problems come together with those of its shape. */
function* clusterProblems(input: unknown): Generator<Problem> {
  const hub = valueAt(input, 'hub')
  const names = new Set([hubName(hub)])
  const contexts = new Map([[textAt(hub, 'context'), 'the hub']])
  for (const [index, member] of itemsAt(input, 'members').entries()) {
    const [context, written] = [textAt(member, 'context'), textAt(member, 'name')]
    if (context === undefined) continue
    const [name, user] = [written ?? context, contexts.get(context)]
    if (user) {
      const message = `${user} already uses the context ${JSON.stringify(context)}`
      yield { path: ['members', index, 'context'], message }
    } else if (names.has(name)) {
      const message = `there is already a cluster ${JSON.stringify(name)}`
      yield { path: ['members', index, written ? 'name' : 'context'], message }
    }
    names.add(name)
    if (!user) contexts.set(context, `member ${JSON.stringify(name)}`)
  }
  if (isFields(hub)) yield* routingProblems(valueAt(input, 'routing'), [...names])
}

function* controllerProblems(input: unknown, known: readonly string[] | undefined): Generator<Problem> {
  const names = itemsAt(input, 'controllers')
  for (const [index, name] of names.entries()) {
    const path = ['controllers', index]
    if (!nonEmptyText.is(name)) continue
    if (known && !known.includes(name)) yield { path, message: describeUnknown('controller', name, known) }
    else if (names.indexOf(name) < index) yield { path, message: 'is listed twice' }
  }
}

function withDefaults(written: FleetConfigData, folder: string, refuse: FleetConfig['refuse']): FleetConfig {
  const { kubeconfig, hub, members, limits = {} } = written
  const orMs = (value: string | undefined, defaultMs: number): number =>
    value === undefined ? defaultMs : durationMs(value)
  return {
    kubeconfig: kubeconfig && resolve(folder, kubeconfig),
    hub: { name: hubName(hub), context: hub.context },
    members: members.map(({ context, name = context, labels = {} }) => ({ name, context, labels })),
    routing: tableOf(written.routing),
    controllers: written.controllers,
    lease: { ...DEFAULT_LEASE, ...written.lease },
    listen: parseAddress(written.listen ?? DEFAULT_LISTEN) as Address,
    limits: {
      requestTimeoutMs: orMs(limits.requestTimeout, DEFAULT_LIMITS.requestTimeoutMs),
      watchTimeoutMs: orMs(limits.watchTimeout, DEFAULT_LIMITS.watchTimeoutMs),
      concurrency: limits.concurrency ?? DEFAULT_LIMITS.concurrency,
      serviceTimeoutMs: orMs(limits.serviceTimeout, DEFAULT_SERVICE_TIMEOUT_MS),
      stopTimeoutMs: orMs(limits.stopTimeout, 20_000),
    },
    written,
    refuse,
  }
}

/** Checks a configuration and reports all of its problems together. `folder` is where its paths start. */
export function checkConfig(
  input: unknown,
  folder: string,
  controllerNames?: readonly string[],
  refuse: FleetConfig['refuse'] = decodeError,
): E.Either<DecodeError, FleetConfig> {
  const version = valueAt(input, 'version')
  if (typeof version === 'number' && version > VERSION) {
    const message = `this is a version ${version} configuration, and this release reads version ${VERSION}; upgrade fleetwright`
    return E.left(refuse([{ path: ['version'], message }]))
  }
  if (valueAt(input, 'apiVersion') !== undefined) {
    const message = 'this is a kubeconfig or a manifest; a fleet configuration has version, hub and members'
    return E.left(refuse([{ path: [], message }]))
  }
  const decoded = decode(configCodec, input)
  const problems = [
    ...(E.isLeft(decoded) ? decoded.left.problems : []),
    ...clusterProblems(input),
    ...controllerProblems(input, controllerNames),
  ]
  return E.isRight(decoded) && problems.length === 0
    ? E.right(withDefaults(decoded.right, folder, refuse))
    : E.left(refuse(problems))
}

/** Each problem has a position. */
export function parseConfig(
  source: SourceFile,
  folder: string,
  controllerNames?: readonly string[],
): E.Either<DecodeError, FleetConfig> {
  const documents = parseDocuments(source, { duplicateKeys: 'refuse', schema: configCodec.jsonSchema })
  if (E.isLeft(documents)) return documents
  const [document, second] = documents.right
  if (!document || second) {
    const position = second?.locate([]) ?? { file: source.file, line: 1, column: 1 }
    const message = second
      ? 'a file holds one configuration only'
      : 'the file is empty; a fleet configuration has version, hub and members'
    return E.left(decodeError([{ position, path: [], message }]))
  }
  return checkConfig(document.value, folder, controllerNames, (problems) =>
    decodeError(
      problems
        .map((problem) => ({ ...problem, position: document.locate(problem.path) }))
        .sort(
          ({ position: left }, { position: right }) => left.line - right.line || left.column - right.column,
        ),
    ),
  )
}

export function readConfigText(file: string, workingFolder: string): E.Either<DecodeError, string> {
  return E.tryCatch(
    () => readText(resolve(workingFolder, file)),
    (thrown) => decodeError([{ path: [], message: `cannot read ${file}: ${causeOf(thrown)}` }]),
  )
}

/** Reads a fleet's configuration. With `controllerNames`, it may name only those controllers. */
export function loadConfig(
  file: string,
  workingFolder: string = process.cwd(),
  controllerNames?: readonly string[],
): E.Either<DecodeError, FleetConfig> {
  const read = readConfigText(file, workingFolder)
  if (E.isLeft(read)) return read
  return parseConfig({ file, text: read.right }, dirname(resolve(workingFolder, file)), controllerNames)
}
