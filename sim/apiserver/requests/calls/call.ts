import { type Fields, deepFreeze, jsonEqual } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { ResourceRequest } from '../../../../core/programs/wire.js'
import type { Catalog } from '../../catalog/catalog.js'
import { ADMINISTRATOR, type Identity } from '../../contract/identity.js'
import type { Draft, KindDefinition, RuleContext } from '../../contract/kind-rules.js'
import { notFound } from '../../contract/refusal.js'
import { copyOf, withMetadata } from '../../fields/shallow-copy.js'
import type { Store } from '../../storage/store.js'
import type { Table } from '../../storage/table.js'
import type { Exchange } from '../../webhooks/exchange.js'
import type { Switchboard } from '../../webhooks/switchboard.js'
import { leaveResidue, residueOf } from './residue.js'

/** The parts of one server. */
export interface Backend {
  readonly store: Store
  readonly catalog: Catalog
  readonly context: RuleContext
  readonly switchboard: Switchboard
  timestamp(): string
  /** Stores an object that carries the next version, or removes one, with all that follows from it. */
  commit(definition: KindDefinition, namespace: string, name: string, stored: KubeObject | undefined): void
}

/** A request whose kind has been found. */
export interface Call {
  readonly backend: Backend
  readonly definition: KindDefinition
  readonly table: Table
  readonly request: ResourceRequest
  readonly identity: Identity
  /** Absent where no webhook is heeded. With one, a request must change nothing until it has asked them all. */
  readonly exchange?: Exchange
  /** Empty for a cluster-scoped kind, and for all namespaces. */
  readonly namespace: string
  readonly name: string
  readonly warnings: string[]
  /** The object that a write sends or makes, before it is decoded. */
  sent?: Fields
  /** The paths that decoding has dropped from it. */
  pruned?: readonly string[]
  /** What another server has created from the very same body. */
  twin?: KubeObject
  /** What a write stores that no reader will see. */
  residue: string
  /** Whether an apply leaves fields in storage that only a read prunes. They count as a change of the spec. */
  storesUnknownFields: boolean
}

export const callOf = (
  backend: Backend,
  definition: KindDefinition,
  request: ResourceRequest,
  identity: Identity = ADMINISTRATOR,
  exchange?: Exchange,
): Call => ({
  backend,
  definition,
  table: backend.store.table(definition.storage),
  request,
  identity,
  exchange,
  namespace: definition.served.namespaced ? (request.namespace ?? '') : '',
  name: request.name ?? '',
  warnings: [],
  sent: undefined,
  pruned: undefined,
  twin: undefined,
  residue: '',
  storesUnknownFields: false,
})

/** A stored object as one version of its kind shows it. */
export function present({ rules, served }: KindDefinition, stored: KubeObject): KubeObject {
  if (rules.view) return deepFreeze(rules.view.fromStored(stored))
  const { apiVersion, kind } = served
  const isSame = stored.apiVersion === apiVersion && stored.kind === kind
  return isSame ? stored : Object.freeze({ ...stored, apiVersion, kind })
}

export const shown = ({ rules }: KindDefinition, object: KubeObject): KubeObject =>
  rules.shown?.(object) ?? object

/** What the first try of a request saw. A read that looked again after each webhook might never catch up. */
export const pinned = <Value>({ exchange }: Call, name: string, read: () => Value): Value =>
  exchange ? exchange.once(name, read) : read()

export function findObject(call: Call): KubeObject | undefined {
  const { definition, table, request, namespace, name } = call
  const stored =
    request.verb === 'get'
      ? pinned(call, 'object', () => table.get(namespace, name))
      : table.get(namespace, name)
  return stored && present(definition, stored)
}

export function existingObject(call: Call): KubeObject {
  const object = findObject(call)
  if (!object) throw notFound(call.definition.served, call.name)
  return object
}

export const draftOf = (object: KubeObject): Draft => withMetadata(object, copyOf(object.metadata))

export function withVersion(object: KubeObject, version: number): KubeObject {
  const metadata = copyOf(object.metadata)
  metadata.resourceVersion = String(version)
  return Object.freeze(withMetadata(object, Object.freeze(metadata)))
}

/** Stores a frozen object under the next version, and returns it as stored. */
export function save({ backend, definition, residue }: Call, object: KubeObject): KubeObject {
  const version = backend.store.version + 1
  const versioned =
    object.metadata.resourceVersion === String(version) ? object : withVersion(object, version)
  const { view } = definition.rules
  const stored = view ? deepFreeze(view.toStored(versioned)) : versioned
  leaveResidue(stored, residue)
  backend.commit(definition, object.metadata.namespace ?? '', object.metadata.name, stored)
  return present(definition, stored)
}

/** What a read would give if a frozen object were stored. */
export function readBack({ definition }: Call, object: KubeObject): KubeObject {
  const { view } = definition.rules
  return view && definition.custom ? present(definition, deepFreeze(view.toStored(object))) : object
}

/** A custom resource is defaulted and pruned when it is read, so writing it back may change what is stored. */
export function isStoredAsRead({ definition, table, namespace, name }: Call, read: KubeObject): boolean {
  if (residueOf(read)) return false
  const stored = table.get(namespace, name)
  if (!definition.custom || stored === read) return true
  return jsonEqual({ ...definition.rules.view?.toStored(read), apiVersion: stored?.apiVersion }, stored)
}
