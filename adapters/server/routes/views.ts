import type { Fields } from '../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { badRequest } from '../../../sim/apiserver/contract/refusal.js'
import type { HttpCall } from '../http/http-call.js'
import type { Format } from '../http/negotiate.js'
import type { Target } from '../../../sim/apiserver/discovery/paths.js'

/** Turns an object, or a list of them, into what the client asked for. */
export type View = (body: KubeObject, isList: boolean) => unknown

const INCLUSIONS = ['None', 'Metadata', 'Object']

const partial = (apiVersion: string, { metadata }: KubeObject): Fields => ({
  kind: 'PartialObjectMetadata',
  apiVersion,
  metadata,
})

const itemsOf = (list: KubeObject): readonly KubeObject[] => list.items as readonly KubeObject[]

async function tableView({ query, server }: HttpCall, target: Target, apiVersion: string): Promise<View> {
  const inclusion = query.get('includeObject') || 'Metadata'
  if (!INCLUSIONS.includes(inclusion))
    throw badRequest(`includeObject must be one of ${INCLUSIONS.join(', ')}`)
  const columns = (await import('../../../sim/apiserver/tables/columns.js')).columnsOf(server, target)
  const { served } = target
  const included = (object: KubeObject): unknown => {
    if (inclusion === 'Metadata') return partial(apiVersion, object)
    // The items of a built-in list have no kind.
    return inclusion === 'None'
      ? null
      : Object.assign({ kind: served.kind, apiVersion: served.apiVersion }, object)
  }
  let isFirst = true
  return (whole, isList) => {
    const nowMs = Date.now()
    // A bookmark is an object without a name.
    const objects = isList ? itemsOf(whole) : whole.metadata.name ? [whole] : []
    const rows = objects.map((object) => ({
      cells: columns.map(({ cell }) => cell(object, nowMs)),
      object: included(object),
    }))
    // A watch names its columns only once.
    const columnDefinitions = isFirst ? columns.map(({ cell, ...definition }) => definition) : null
    isFirst &&= rows.length === 0
    const metadata = isList ? whole.metadata : { resourceVersion: whole.metadata.resourceVersion }
    return { kind: 'Table', apiVersion, metadata, columnDefinitions, rows }
  }
}

function metadataView(kind: string, apiVersion: string): View {
  return (whole, isList) => {
    if (!isList) return partial(apiVersion, whole)
    const items = itemsOf(whole).map((item) => partial(apiVersion, item))
    return { kind, apiVersion, metadata: whole.metadata, items }
  }
}

export async function viewOf(call: HttpCall, target: Target, { view }: Format): Promise<View> {
  if (!view) return (body) => body
  const { kind, apiVersion } = view
  const convert =
    kind === 'Table' ? await tableView(call, target, apiVersion) : metadataView(kind, apiVersion)
  const isStatus = (body: KubeObject): boolean => body.kind === 'Status' && body.apiVersion === 'v1'
  return (body, isList) => (isStatus(body) ? body : convert(body, isList))
}
