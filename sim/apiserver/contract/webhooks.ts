import type { KubeObject } from '../../../core/objects/object.js'
import type { LabelSelector } from '../../../core/objects/selectors.js'

/** Of admission and conversion reviews alike. */
export const REVIEW_VERSIONS: readonly string[] = ['v1', 'v1beta1']

export interface ClientConfig {
  readonly url?: string
  readonly service?: {
    readonly namespace?: string
    readonly name?: string
    readonly path?: string
    port?: number
  }
  /** PEM, in base64. */
  readonly caBundle?: string
}

export interface Rule {
  readonly operations?: readonly string[]
  readonly apiGroups?: readonly string[]
  readonly apiVersions?: readonly string[]
  readonly resources?: readonly string[]
  readonly scope?: string
}

/** One entry of a configuration, as it is stored: with its defaults. */
export interface Webhook {
  readonly name: string
  readonly clientConfig: ClientConfig
  readonly rules?: readonly Rule[]
  readonly failurePolicy: string
  readonly matchPolicy: string
  readonly namespaceSelector: LabelSelector
  readonly objectSelector: LabelSelector
  readonly sideEffects?: string | null
  readonly timeoutSeconds: number
  readonly admissionReviewVersions?: readonly string[] | null
  readonly reinvocationPolicy?: string
  readonly matchConditions?: readonly { readonly name: string; readonly expression: string }[]
}

/** Where a webhook listens, over TLS. */
export interface Endpoint {
  /** A loopback address, or `localhost`. */
  readonly host: string
  readonly port: number
  readonly path: string
  readonly caBundle?: string
}

/** One POST of a review. */
export interface WebhookCall extends Endpoint {
  readonly timeoutSeconds: number
  readonly body: string
}

export type WebhookReply = { readonly status: number; readonly body: string } | { readonly failure: string }

/** Makes a call for the server, which has no I/O, and replies once within the call's time. */
export type WebhookCaller = (call: WebhookCall, reply: (reply: WebhookReply) => void) => void

/** How the versions of a custom kind convert, where a webhook does that. */
export interface WebhookConversion {
  readonly clientConfig: ClientConfig
  readonly reviewVersions: readonly string[]
  /** The `apiVersion` in which objects are stored. */
  readonly storedAs: string
  /** A copy, pruned by the schema of the object's own version. */
  pruned(object: KubeObject): KubeObject
  /** The same, with that version's defaults. */
  defaulted(object: KubeObject): KubeObject
}
