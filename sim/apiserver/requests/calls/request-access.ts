import { groupOf } from '../../../../core/objects/object.js'
import type { ResourceRequest, ServedKind } from '../../../../core/programs/wire.js'
import { authorize } from '../../access/authorizer.js'
import { ADMINISTRATOR, type ResourceAccess } from '../../contract/identity.js'
import { pathSegmentName } from '../../validation/names.js'
import type { Call } from './call.js'
import { requiredName } from './field-selector.js'

type Addressed = Pick<ResourceRequest, 'namespace' | 'name' | 'subresource' | 'fieldSelector'>

/** The one object that a list or a watch is about, for which `resourceNames` can allow it. */
export function selectedName(fieldSelector: string | undefined): string | undefined {
  const name = requiredName(fieldSelector ?? '')
  return name && pathSegmentName(name, false).length === 0 ? name : undefined
}

/** What RBAC is asked about a request. */
export function accessOf(served: ServedKind, verb: string, request: Addressed): ResourceAccess {
  const { subresource } = request
  const isRead = verb === 'list' || verb === 'watch'
  const isNameless = verb === 'deleteCollection' || (verb === 'create' && !subresource)
  const name = isRead ? selectedName(request.fieldSelector) : isNameless ? undefined : request.name
  const group = groupOf(served.apiVersion)
  // A namespace counts as being in itself.
  const isNamespace = !group && served.plural === 'namespaces' && !isRead
  const namespace = served.namespaced ? request.namespace : isNamespace ? name : undefined
  return { verb: verb.toLowerCase(), group, resource: served.plural, subresource, namespace, name }
}

/** An update or an apply that makes an object also takes the right to create it. */
export function authorizeCreation({ backend, definition, request, identity }: Call): void {
  if (identity === ADMINISTRATOR) return
  const access = accessOf(definition.served, request.verb, request)
  authorize(backend.context, identity, { ...access, verb: 'create' })
}
