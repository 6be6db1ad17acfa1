import type { Fields } from '../../../core/objects/json/fields.js'
import { type Kind, type KubeObject, groupOf, versionOf } from '../../../core/objects/object.js'
import type { Identity } from '../contract/identity.js'
import type { KindDefinition, RuleContext } from '../contract/kind-rules.js'
import type { Endpoint, Webhook } from '../contract/webhooks.js'
import type { Exchange } from './exchange.js'

export interface CalledWebhook extends Webhook {
  /** Unique among the webhooks of a server. */
  readonly id: string
  readonly endpoint: Endpoint
}

/** A write that webhooks may have a say in. */
export interface AdmissionRequest {
  readonly operation: 'CREATE' | 'UPDATE' | 'DELETE'
  readonly definition: KindDefinition
  /** Empty for none. */
  readonly subresource: string
  /** Of the object, where a subresource has a kind of its own. */
  readonly ownKind?: Kind
  readonly name: string
  readonly namespace: string
  readonly identity: Identity
  readonly dryRun: boolean
  readonly options: Fields
  readonly old?: KubeObject
  readonly context: RuleContext
  readonly exchange: Exchange
  readonly warnings: string[]
  /** The other versions in which the resource is served, in any group. */
  equivalents(): readonly KindDefinition[]
}

/** A stored object's way from one version to another. That of a custom resource need not pass storage. */
export function convert(from: KindDefinition, to: KindDefinition, object: KubeObject): KubeObject {
  const { apiVersion } = to.served
  if (object.apiVersion === apiVersion) return object
  if (from.custom) return from.rules.view?.toVersion?.(object, apiVersion) ?? { ...object, apiVersion }
  const stored = from.rules.view?.toStored(object) ?? object
  return to.rules.view?.fromStored(stored) ?? stored
}

/** An object of the request, as a webhook for that version is shown it. */
export const shownAs = (request: AdmissionRequest, seen: KindDefinition, object: KubeObject): KubeObject =>
  request.ownKind ? object : convert(request.definition, seen, object)

const groupVersion = (apiVersion: string): Fields => ({
  group: groupOf(apiVersion),
  version: versionOf(apiVersion),
})

/** The `request` of a review, for a webhook that matched the version `seen`. `object` is in that version. */
export function reviewOf(
  request: AdmissionRequest,
  seen: KindDefinition,
  object: KubeObject | undefined,
): Fields {
  const { definition, ownKind, subresource, name, namespace, old } = request
  const kindOf = ({ served }: KindDefinition): Fields => {
    const { apiVersion, kind } = ownKind ?? served
    return { ...groupVersion(apiVersion), kind }
  }
  const resourceOf = ({ served }: KindDefinition): Fields => ({
    ...groupVersion(served.apiVersion),
    resource: served.plural,
  })
  return {
    kind: kindOf(seen),
    resource: resourceOf(seen),
    ...(subresource && { subResource: subresource }),
    requestKind: kindOf(definition),
    requestResource: resourceOf(definition),
    ...(subresource && { requestSubResource: subresource }),
    ...(name && { name }),
    ...(namespace && { namespace }),
    operation: request.operation,
    userInfo: request.identity,
    object: object ?? null,
    oldObject: old ? shownAs(request, seen, old) : null,
    dryRun: request.dryRun,
    options: request.options,
  }
}
