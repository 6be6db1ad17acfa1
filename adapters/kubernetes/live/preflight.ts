import * as E from 'fp-ts/lib/Either.js'
import { renderError } from '../../../core/objects/errors/render.js'
import { type DecodeError, decodeError, type Problem } from '../../../core/objects/codecs.js'
import { valueAt } from '../../../core/objects/json/fields.js'
import {
  describeRef,
  type Kind,
  type KubeObject,
  type ObjectRef,
  refOf,
} from '../../../core/objects/object.js'
import { requestError } from '../../../core/programs/request-error.js'
import { type ApiRequest, succeeded } from '../../../core/programs/wire.js'
import { DEFAULT_CONTROLLERS } from '../../../core/controllers/registry.js'
import { CLUSTER_PLACEMENT, PLACEMENT } from '../../../core/placement/api/names.js'
import { definitionsIn } from '../../../core/runtime/scheduling/watched-clusters.js'
import type { LoadedScenario } from '../../../sim/scenario/load.js'
import { type RunOptions, stageOptionsOf } from '../../../sim/scenario/run.js'
import type { Scenario } from '../../../sim/scenario/scenario.js'
import { asList } from '../../../sim/scenario/format/values.js'
import type { Step } from '../../../sim/scenario/verbs/table.js'
import { ClusterClient } from '../cluster-client.js'
import { accessFromFile, KubeconfigError } from '../access/kubeconfig.js'
import type { Site } from './real-clusters.js'

const SYSTEM_NAMESPACES = new Set(['default', 'kube-system', 'kube-public', 'kube-node-lease'])
const SHOWN_RESOURCES = 5
const NODE_VERBS = ['addNode', 'stopNode', 'startNode', 'failPods']

/** What only a kube-controller-manager makes. */
const MANAGER_SIGNS: readonly ObjectRef[] = [
  {
    apiVersion: 'coordination.k8s.io/v1',
    kind: 'Lease',
    namespace: 'kube-system',
    name: 'kube-controller-manager',
  },
  { apiVersion: 'v1', kind: 'ServiceAccount', namespace: 'kube-system', name: 'default' },
  { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'kube-system', name: 'kube-root-ca.crt' },
]

interface Visit extends Site {
  readonly client: ClusterClient
  readonly identity: unknown
}

/** The body, or undefined if the server says that there is no such object or kind; or else why it cannot be read. */
async function read(
  { name, client }: Pick<Visit, 'name' | 'client'>,
  request: ApiRequest,
): Promise<E.Either<string, unknown>> {
  const response = await client.request(request)
  if (succeeded(response)) return E.right(response.body)
  const error = requestError(name, request, response)
  return error._tag === 'NotFound' || error._tag === 'UnknownKind'
    ? E.right(undefined)
    : E.left(renderError(error))
}

async function visit(
  name: string,
  kubeconfig: string,
  clients: ClusterClient[],
): Promise<E.Either<string, Visit>> {
  let access: Site['access']
  try {
    access = await accessFromFile(kubeconfig, name)
  } catch (thrown) {
    if (thrown instanceof KubeconfigError) return E.left(thrown.message)
    throw thrown
  }
  const client = new ClusterClient(access)
  clients.push(client)
  const system = await read(
    { name, client },
    { verb: 'get', apiVersion: 'v1', kind: 'Namespace', name: 'kube-system' },
  )
  const identity = E.isRight(system) && valueAt(system.right, 'metadata', 'uid')
  if (!identity) {
    const cause = E.isLeft(system) ? system.left : 'it has no namespace kube-system'
    return E.left(`cannot use the context ${JSON.stringify(name)}: ${cause}`)
  }
  const signs = await Promise.all(MANAGER_SIGNS.map((ref) => read({ name, client }, { verb: 'get', ...ref })))
  const bare = signs.every((sign) => E.isRight(sign) && sign.right === undefined)
  return E.right({ name, access, bare, client, identity })
}

const clusterNames = ({ clusters, steps }: Scenario): readonly string[] => [
  ...new Set(
    [...clusters, ...steps.flatMap((step) => ('join' in step ? [step.join] : []))].map(({ name }) => name),
  ),
]

const sharedClusters = (visits: readonly Visit[]): readonly string[] =>
  visits.flatMap(({ name, identity }) => {
    const first = visits.find((other) => other.identity === identity)?.name
    return first === name
      ? []
      : [`the contexts ${JSON.stringify(first)} and ${JSON.stringify(name)} reach the same cluster`]
  })

const isInEveryCluster = ({ apiVersion, kind, name, namespace = '' }: ObjectRef): boolean =>
  apiVersion === 'v1' &&
  (kind === 'Namespace'
    ? SYSTEM_NAMESPACES.has(name)
    : kind === 'ServiceAccount' && name === 'default' && SYSTEM_NAMESPACES.has(namespace))

async function objectionToApplying(
  site: Visit,
  object: KubeObject,
  stepNamespace: string,
): Promise<readonly string[]> {
  const { apiVersion, kind, name, namespace = stepNamespace } = refOf(object)
  const served = await read(site, { verb: 'discover', apiVersion, kind })
  if (E.isLeft(served)) return [served.left]
  const ref = { apiVersion, kind, name, ...(valueAt(served.right, 'namespaced') === true && { namespace }) }
  if (!served.right || isInEveryCluster(ref)) return []
  const response = await site.client.request({ verb: 'get', ...ref })
  if (succeeded(response))
    return [`${describeRef(ref)} is already in ${site.name}, and the scenario would overwrite it`]
  const error = requestError(site.name, { verb: 'get', ...ref }, response)
  // A name that cannot be asked for cannot exist; its step will say what is wrong with it.
  return error._tag === 'NotFound' || response.status === 400 ? [] : [renderError(error)]
}

async function objectionsToStep(site: Visit | undefined, step: Step): Promise<readonly string[]> {
  if (site && !site.bare && NODE_VERBS.some((verb) => verb in step))
    return [`${site.name} has a controller manager, and nodes are modelled only on bare API servers`]
  if (!site || !('apply' in step)) return []
  const objects = asList(step.apply) as readonly KubeObject[]
  return (
    await Promise.all(objects.map((each) => objectionToApplying(site, each, step.namespace ?? 'default')))
  ).flat()
}

/** The run would replace their CRD, and its controllers would act on them. */
async function resourcesIn(site: Visit, kinds: readonly Kind[]): Promise<readonly string[]> {
  const objections: string[] = []
  for (const { apiVersion, kind } of kinds) {
    const found = await read(site, { verb: 'list', apiVersion, kind, limit: SHOWN_RESOURCES })
    if (E.isLeft(found)) return [found.left]
    for (const item of (valueAt(found.right, 'items') ?? []) as readonly KubeObject[])
      objections.push(
        `${describeRef(item)} is already in ${site.name}, and the scenario's controller would act on it`,
      )
  }
  return objections
}

async function problemsOf(
  { scenario, positions }: LoadedScenario,
  visits: readonly Visit[],
  options: RunOptions,
): Promise<Problem[]> {
  const [hub] = visits
  const places = (scenario.controllers ?? DEFAULT_CONTROLLERS).includes('placement')
  const { controllers, routing } = stageOptionsOf(scenario, options)
  const problems: Problem[] = []
  for (const site of visits) {
    const own = definitionsIn(site.name, controllers, { hub: hub?.name ?? '', routing })
    const kinds = places && site === hub ? [PLACEMENT, CLUSTER_PLACEMENT, ...own] : own
    for (const message of await resourcesIn(site, kinds)) problems.push({ path: [], message })
  }
  for (const [index, step] of scenario.steps.entries()) {
    const site = step.cluster === undefined ? hub : visits.find(({ name }) => name === step.cluster)
    const position = positions?.[index]
    for (const message of await objectionsToStep(site, step))
      problems.push({ path: ['steps', index], message, ...(position && { position }) })
  }
  return problems
}

/** Finds the scenario's clusters, or else every reason not to play it on them. It writes nothing. */
export async function preflight(
  loaded: LoadedScenario,
  kubeconfig: string,
  options: RunOptions = {},
): Promise<E.Either<DecodeError, readonly Site[]>> {
  const clients: ClusterClient[] = []
  try {
    const found = await Promise.all(
      clusterNames(loaded.scenario).map((name) => visit(name, kubeconfig, clients)),
    )
    const visits = found.flatMap((each) => (E.isRight(each) ? [each.right] : []))
    const unusable = new Set([
      ...found.flatMap((each) => (E.isLeft(each) ? [each.left] : [])),
      ...sharedClusters(visits),
    ])
    const problems =
      unusable.size > 0
        ? [...unusable].map((message) => ({ path: [], message }))
        : await problemsOf(loaded, visits, options)
    if (problems.length > 0) return E.left(decodeError(problems))
    return E.right(visits.map(({ name, access, bare }) => ({ name, access, bare })))
  } finally {
    for (const client of clients) client.close()
  }
}
