import type { OutageCause } from '../objects/fleet.js'
import { valueAt } from '../objects/json/fields.js'
import type { Kind, KubeObject } from '../objects/object.js'
import { carriesFromSecret } from '../snapshots/provenance.js'

export type PatchType = 'apply' | 'merge' | 'json' | 'strategic'

/** What a list or a watch covers. The namespace is ignored for a cluster-scoped kind. */
export interface Collection extends Kind {
  readonly namespace?: string
  readonly labelSelector?: string
  readonly fieldSelector?: string
}

/** The pass that sent a write. No server sees it: it is for invariants. */
export interface Origin {
  /** Names the process, and the stretch for which it has led. */
  readonly term: string
  readonly controller: string
  readonly targetKey: string
  readonly startedMs: number
  /** Set once the pass is told that a request of its got no answer, and so may still land. */
  hasGivenUp?: true
}

/** A request to an API server, by kind. Whoever carries it finds the path. */
export interface ResourceRequest extends Collection {
  readonly verb: 'get' | 'list' | 'create' | 'update' | 'patch' | 'delete' | 'deleteCollection'
  readonly name?: string
  readonly subresource?: string
  /** The object, the patch, or DeleteOptions. */
  readonly body?: unknown
  readonly patchType?: PatchType
  readonly fieldManager?: string
  readonly force?: boolean
  readonly dryRun?: boolean
  readonly fieldValidation?: 'Ignore' | 'Warn' | 'Strict'
  readonly limit?: number
  readonly continue?: string
  readonly resourceVersion?: string
  readonly resourceVersionMatch?: string
  readonly origin?: Origin
  /** @internal The longest `Retry-After` to wait out, for a sender that keeps its own retries. */
  readonly patienceMs?: number
}

/** Asks how a kind is served. The answer's body is a `ServedKind`, or for the kind `*`, `ServedKinds`. */
export interface DiscoverRequest extends Kind {
  readonly verb: 'discover'
  /** Any version of the kind's group will do. */
  readonly anyVersion?: boolean
}

export type ApiRequest = ResourceRequest | DiscoverRequest

/** Asks for `/version`. It is known by its identity, and so must not be copied on its way. */
export const VERSION_READ: DiscoverRequest = { verb: 'discover', apiVersion: '', kind: 'version' }

export interface ServedKind extends Kind {
  readonly plural: string
  readonly namespaced: boolean
  readonly verbs: readonly string[]
  readonly subresources: readonly string[]
}

export interface ServedKinds {
  /** In every version, the preferred one first. */
  readonly kinds: readonly ServedKind[]
  /** The groups that are left out because they did not answer. */
  readonly unanswered: readonly string[]
}

export interface ApiResponse {
  /** The HTTP status, or `NO_ANSWER`. */
  readonly status: number
  /** Wire JSON: a Status on failure. Items in a list of a built-in kind have no `kind` or `apiVersion`. */
  readonly body: unknown
  readonly warnings?: readonly string[]
  readonly retryAfterMs?: number
  /** Why no answer came. */
  readonly cause?: OutageCause
}

export interface WatchRequest extends Collection {
  readonly resourceVersion?: string
  readonly allowWatchBookmarks?: boolean
  /** Asks the server to end the watch sooner than usual. */
  readonly timeoutSeconds?: number
}

export type WatchEvent =
  | { readonly type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK'; readonly object: KubeObject }
  /** The last event of every watch. Status 200 is an orderly close; 410 asks for a new list. */
  | {
      readonly type: 'END'
      readonly response: ApiResponse
      /** The server had accepted the watch, and its connection broke. */
      readonly cut?: boolean
    }

/** The connection failed or timed out. A write may have landed all the same. */
export const NO_ANSWER = 0

export const failureResponse = (status: number, reason: string, message: string): ApiResponse => ({
  status,
  body: { kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Failure', message, reason, code: status },
})

export const noAnswer = (message: string, cause?: OutageCause): ApiResponse => ({
  ...failureResponse(NO_ANSWER, 'Unreachable', message),
  ...(cause && { cause }),
})

/** Something on the way said that it could not reach the server, which itself always answers with a Status. */
export const gatewayFailure = (status: number): ApiResponse =>
  noAnswer(`a gateway answers with status ${status} in the server's place`, 'gateway')

/** Not a plain 404, which would say that an object does not exist. */
export const unknownKind = (kind: Kind): ApiResponse =>
  failureResponse(404, 'UnknownKind', `the server has no kind ${kind.kind} in ${kind.apiVersion}`)

export const succeeded = (response: ApiResponse): boolean => response.status >= 200 && response.status < 300

/** Only the server's own word counts, not a 404 from something on the way. */
export const isAbsence = ({ status, body }: ApiResponse): boolean =>
  status === 404 && valueAt(body, 'reason') === 'NotFound'

export const isWrite = ({ verb }: ApiRequest): boolean =>
  verb !== 'get' && verb !== 'list' && verb !== 'discover'

/** Whether a server's answer to this request may quote a Secret's value. */
export const writesSecret = (request: ApiRequest): boolean =>
  request.verb !== 'discover' &&
  isWrite(request) &&
  (request.kind === 'Secret' || carriesFromSecret(request.body))
