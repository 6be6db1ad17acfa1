import { amendMetadata, groupKind, type KubeObject, versionOf } from '../../core/objects/object.js'
import { EVERY_KIND } from '../../core/programs/controller.js'
import {
  type ApiRequest,
  type ApiResponse,
  type ServedKinds,
  unknownKind,
  VERSION_READ,
  type WatchEvent,
} from '../../core/programs/wire.js'
import type { Cancel } from '../../core/runtime/io/transport.js'
import { authorize } from './access/authorizer.js'
import { authenticate } from './access/tokens.js'
import { Catalog, isModelled, storedKindOf } from './catalog/catalog.js'
import type { ApiServer, ApiServerOptions, MarkedWatch } from './contract/api-server.js'
import type { Identity } from './contract/identity.js'
import type { KindDefinition, RuleContext } from './contract/kind-rules.js'
import { methodNotAllowed, notModelled, Refusal } from './contract/refusal.js'
import { followDefinitions } from './custom-resources.js'
import { compareVersions } from './discovery/api-groups.js'
import { eventExpiry } from './event-expiry.js'
import { storeInitialObjects } from './initial-objects.js'
import { withVersion, type Backend, callOf, present } from './requests/calls/call.js'
import { accessOf } from './requests/calls/request-access.js'
import { startWatch } from './requests/reads/watch.js'
import { isReview } from './requests/reviews/reviews.js'
import { perform } from './requests/verbs.js'
import { randomUid, timestamps } from './storage/generated-values.js'
import { Store } from './storage/store.js'
import { converting } from './webhooks/conversion.js'
import type { Exchange } from './webhooks/exchange.js'
import { Switchboard } from './webhooks/switchboard.js'

const DEFAULT_SERVICE_CIDR = '10.96.0.0/16'

function contextOf(
  { serviceCIDR, disabledPlugins = [], access = {} }: ApiServerOptions,
  switchboard: Switchboard,
  store: Store,
  catalog: Catalog,
): RuleContext {
  const states = new Map<unknown, unknown>()
  const context: RuleContext = {
    now: switchboard.now,
    random: switchboard.random,
    callsWebhooks: () => switchboard.caller !== undefined,
    access,
    serviceCIDR: serviceCIDR ?? DEFAULT_SERVICE_CIDR,
    runs: (plugin) => !disabledPlugins.includes(plugin),
    find(kind, namespace, name) {
      const definition = catalog.find(kind)
      const stored = definition && store.table(definition.storage).get(namespace, name)
      return stored && present(definition, stored)
    },
    findAll(kind, namespace = '') {
      const definition = catalog.find(kind)
      if (!definition) return []
      return store
        .table(definition.storage)
        .rows(namespace)
        .map(({ object }) => present(definition, object))
    },
    state<State>(create: (context: RuleContext) => State): State {
      if (!states.has(create)) states.set(create, create(context))
      return states.get(create) as State
    },
  }
  return context
}

export const GIT_VERSION = 'v1.34.0+fleetwright'

function responseTo(thrown: unknown): ApiResponse {
  if (thrown instanceof Refusal) return thrown.response
  throw thrown
}

const unmodelledKind = ({ served }: KindDefinition): ApiResponse =>
  notModelled(`the kind ${served.kind} in ${served.apiVersion}`).response

const servedKindsOf = (catalog: Catalog): ServedKinds['kinds'] =>
  catalog
    .all()
    .filter(isModelled)
    .map((definition) => catalog.discovered(definition))

function everyKind(catalog: Catalog): ServedKinds {
  const kinds = servedKindsOf(catalog).toSorted((left, right) =>
    compareVersions(versionOf(left.apiVersion), versionOf(right.apiVersion)),
  )
  return { kinds, unanswered: [] }
}

function answer(
  backend: Backend,
  request: ApiRequest,
  identity?: Identity,
  exchange?: Exchange,
): ApiResponse {
  if (request === VERSION_READ) return { status: 200, body: { gitVersion: GIT_VERSION } }
  if (request.verb === 'discover' && request.kind === EVERY_KIND.kind)
    return { status: 200, body: everyKind(backend.catalog) }
  const definition =
    request.verb === 'discover' && request.anyVersion
      ? backend.catalog.all().find(({ served }) => groupKind(served) === groupKind(request))
      : backend.catalog.find(request)
  if (!definition) return unknownKind(request)
  if (request.verb === 'discover') return { status: 200, body: backend.catalog.discovered(definition) }
  if (!isModelled(definition) && !isReview(definition)) return unmodelledKind(definition)
  const call = callOf(backend, converting(definition, exchange), request, identity, exchange)
  let response: ApiResponse
  try {
    if (identity) authorize(backend.context, identity, accessOf(definition.served, request.verb, request))
    response = perform(call)
  } catch (thrown) {
    response = responseTo(thrown)
  }
  return call.warnings.length > 0 ? { ...response, warnings: [...new Set(call.warnings)] } : response
}

function watch(
  backend: Backend,
  request: MarkedWatch,
  deliver: (event: WatchEvent) => void,
  identity?: Identity,
): Cancel {
  const refuse = (response: ApiResponse): Cancel => {
    deliver({ type: 'END', response })
    return () => undefined
  }
  const definition = backend.catalog.find(request)
  if (!definition) return refuse(unknownKind(request))
  try {
    if (identity) authorize(backend.context, identity, accessOf(definition.served, 'watch', request))
    if (isReview(definition)) throw methodNotAllowed()
    if (!isModelled(definition)) return refuse(unmodelledKind(definition))
    return startWatch(backend, definition, request, deliver)
  } catch (thrown) {
    return refuse(responseTo(thrown))
  }
}

function restore(backend: Backend, object: KubeObject): void {
  const definition = backend.catalog.find(object)
  if (!definition) throw new RangeError(`restore: the server has no kind ${object.kind}`)
  const own = amendMetadata(object, { uid: randomUid(backend.context.random) })
  const { namespace = '', name } = object.metadata
  backend.commit(definition, namespace, name, withVersion(own, backend.store.version + 1))
}

/** An in-memory kube-apiserver 1.34, holding what a new one holds. */
export function createApiServer(options: ApiServerOptions): ApiServer {
  const store = new Store()
  const catalog = new Catalog()
  const switchboard = new Switchboard(store, options)
  const context = contextOf(options, switchboard, store, catalog)
  const backend: Backend = {
    store,
    catalog,
    context,
    switchboard,
    timestamp: timestamps(context.now),
    commit(definition: KindDefinition, namespace: string, name: string, stored: KubeObject | undefined) {
      const change = store.write(store.table(definition.storage), namespace, name, stored)
      storedKindOf(definition).rules.stored?.(change.before, change.after, context)
      followDefinitions(backend, definition, change)
    },
  }
  storeInitialObjects(backend, options.clusterUid)
  const expireEvents = eventExpiry(backend)
  return {
    handle: (request, identity) => store.exclusively(() => answer(backend, request, identity)),
    submit: (request, reply, identity) =>
      switchboard.run(
        (exchange) => answer(backend, request, identity, exchange),
        (result) => reply(result instanceof Refusal ? result.response : result),
      ),
    callWebhooks: (caller) => void (switchboard.caller = caller),
    watch: (request, deliver, identity) =>
      store.exclusively(() => watch(backend, request, deliver, identity)),
    authenticate: (token) => authenticate(context, token),
    authorize: (identity, access) => authorize(context, identity, access),
    observe: (listener) => store.observe(listener),
    restore: (object) => store.exclusively(() => restore(backend, object)),
    objects: () => store.objects(),
    servedKinds: () => servedKindsOf(catalog),
    resourceVersion: () => String(store.version),
    skipVersions: (count) => void (store.version += count),
    dropOldEvents: () => store.exclusively(() => expireEvents(options.now())),
    maintain: () =>
      store.exclusively(() => {
        expireEvents(options.now())
        store.maintain(options.now())
      }),
  }
}
