import { randomBytes } from 'node:crypto'
import { statSync } from 'node:fs'
import { hostname } from 'node:os'
import { dirname, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import * as E from 'fp-ts/lib/Either.js'
import { PLACEMENT, CLUSTER_PLACEMENT } from '../../core/placement/api/names.js'
import type { DecodeError } from '../../core/objects/codecs.js'
import { renderProblem } from '../../core/objects/errors/render.js'
import { checkControllers } from '../../core/runtime/check-controllers.js'
import { definitionsAmong, kindsNeededBy } from '../../core/programs/needed-kinds.js'
import { watchesIn } from '../../core/runtime/scheduling/watched-clusters.js'
import { controllersByName } from '../../core/controllers/registry.js'
import { parseAddress } from './address.js'
import { illegalLabelsOf } from './config-labels.js'
import { checkConfig, type FleetConfig, parseConfig, readConfigText } from './config.js'
import { accessesOf, type ConnectOptions } from './connect.js'
import { findDuplicates } from './duplicates.js'
import { ClusterClient } from '../kubernetes/cluster-client.js'
import { serveEndpoints } from './endpoints.js'
import { Log } from './log.js'
import { Operator } from './operator.js'
import { type ConfigFile, followEdits } from './reload.js'
import type { RunningFleet, StartOptions } from './start-options.js'
import { CLUSTER_PART, NAMESPACED_PART } from '../../core/snapshots/format.js'

/** A cluster that is down must not hold up the start for long. */
const IDENTIFY_WITHIN_MS = 3_000

type Place = Required<Pick<ConnectOptions, 'env' | 'workingFolder'>>

function openConfig(
  source: StartOptions['config'],
  workingFolder: string,
  controllerNames: readonly string[],
): E.Either<DecodeError, { readonly config: FleetConfig; readonly file?: ConfigFile }> {
  const name = source instanceof URL ? fileURLToPath(source) : source
  if (typeof name !== 'string')
    return E.map((config: FleetConfig) => ({ config }))(checkConfig(name, workingFolder, controllerNames))
  const path = resolve(workingFolder, name)
  const read: ConfigFile['read'] = () => readConfigText(name, workingFolder)
  const parse: ConfigFile['parse'] = (text) =>
    parseConfig({ file: name, text }, dirname(path), controllerNames)
  const text = read()
  if (E.isLeft(text)) return text
  // A pipe can be read only once.
  const file = statSync(path).isFile() ? { text: text.right, read, parse } : undefined
  return E.map((config: FleetConfig) => ({ config, file }))(parse(text.right))
}

/** Checks everything that can be checked without a write, and only then starts. */
export async function launch(
  options: StartOptions,
  place: Place,
): Promise<E.Either<DecodeError, RunningFleet>> {
  const {
    services = {},
    logLevel = 'info',
    log: write = (line) => void process.stdout.write(`${line}\n`),
  } = options
  const known = controllersByName(options.controllers)
  const opened = openConfig(options.config, place.workingFolder, [...known.keys()])
  if (E.isLeft(opened)) return opened
  const { config, file } = opened.right
  const names = config.controllers ?? [...known.keys()]
  const controllers = names.flatMap((name) => known.get(name) ?? [])
  checkControllers(controllers)
  const connectOptions = { ...place, kubeconfig: options.kubeconfig }
  const accesses = await accessesOf(config, connectOptions)
  if (E.isLeft(accesses)) return accesses
  const clients = new Map(
    [...accesses.right].map(([name, { access }]) => [name, new ClusterClient(access, config.limits)]),
  )
  const closeClients = (): void => clients.forEach((client) => client.close())
  const { refusal } =
    config.members.length > 0 ? await findDuplicates(config, clients, IDENTIFY_WITHIN_MS) : {}
  if (refusal) {
    closeClients()
    return E.left(refusal)
  }

  const instance = `${hostname().slice(0, 100)}_${randomBytes(6).toString('hex')}`
  const log = new Log(instance, logLevel, write)
  const listen = options.listen ?? config.written.listen
  // No request is handled before the operator exists: both happen in one turn of the event loop.
  const endpoints = await serveEndpoints(
    parseAddress(listen ?? '') ?? config.listen,
    listen === undefined,
    (path) => operator.page(path),
  ).catch((thrown: unknown) => {
    closeClients()
    throw thrown
  })
  const { url } = endpoints
  log.write('info', 'starting', { hub: config.hub.name, controllers: names, url })
  for (const problem of illegalLabelsOf(config)) log.write('warn', renderProblem(problem))
  const places = controllers.some(({ watches }) =>
    watches.some(({ apiVersion }) => apiVersion === PLACEMENT.apiVersion),
  )
  const layout = { hub: config.hub.name, routing: config.routing }
  const own = definitionsAmong(
    kindsNeededBy(controllers).filter((kind) => watchesIn(kind, layout.hub, layout)),
  )
  const neededKinds = [
    ...(places ? [PLACEMENT, CLUSTER_PLACEMENT, NAMESPACED_PART, CLUSTER_PART] : []),
    ...own.map(({ apiVersion, kind }) => ({ apiVersion, kind })),
  ]
  const operator = new Operator({
    config,
    accesses: accesses.right,
    clients,
    controllers,
    neededKinds,
    services,
    instance,
    log,
  })
  const stopFollowing = file && followEdits(file, config, connectOptions, operator, log)
  let stopping: Promise<void> | undefined
  const stop = (): Promise<void> => {
    stopFollowing?.()
    return (stopping ??= operator.stop().finally(endpoints.close))
  }
  return E.right({ url, leads: () => operator.leads(), stop })
}
