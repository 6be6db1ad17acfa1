import { countBefore } from '../../../../core/objects/count-before.js'
import { type Fields, isFields } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { decodeBase64, encodeBase64 } from '../../../../core/objects/text/base64.js'
import { exactValueOf, selectorOf } from '../../../../core/runtime/caches/query.js'
import type { KindDefinition } from '../../contract/kind-rules.js'
import { Refusal, badRequest, expired } from '../../contract/refusal.js'
import type { Row } from '../../storage/table.js'
import { checkListOptions } from '../../validation/options.js'
import { type Call, pinned, present, shown } from '../calls/call.js'
import { requiredName } from '../calls/field-selector.js'
import { filterOf } from './selection.js'
import { checkReached, parseRequestedVersion } from '../calls/versions.js'

interface Page {
  readonly metadata: Fields
  readonly objects: readonly KubeObject[]
}

/** Where a page starts: after a key, in the snapshot of a version. */
interface Position {
  readonly version: number
  readonly after: string
}

/** Stands for the present in a token that resumes an expired list. */
const LATEST = -1

const tokenOf = ({ version, after }: Position): string =>
  encodeBase64(`${version}:${after}`).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')

function readToken(token: string): Position {
  const parts = /^(-1|[1-9]\d*):(.+)$/s.exec(
    decodeBase64(token.replaceAll('-', '+').replaceAll('_', '/')) ?? '',
  )
  if (!parts?.[2]) throw badRequest('invalid continue token: continue key is not valid')
  return { version: Number(parts[1]), after: parts[2] }
}

function expiredToken(after: string): Refusal {
  const { response } = expired(
    'The provided continue parameter is too old to display a consistent list result. You can start a new list without the continue parameter, or use the continue token in this response to retrieve the remainder of the results.',
  )
  const metadata = { continue: tokenOf({ version: LATEST, after }) }
  return new Refusal({ ...response, body: { ...(isFields(response.body) && response.body), metadata } })
}

function startOf({ request, backend: { store }, table }: Call): Position {
  const { resourceVersion, resourceVersionMatch, limit = 0 } = request
  if (request.continue) {
    const { version, after } = readToken(request.continue)
    if (resourceVersion && resourceVersion !== '0') {
      throw badRequest('specifying resource version is not allowed when using continue')
    }
    if (version === LATEST) return { version: store.version, after }
    checkReached(store, version)
    if (version < table.oldestVersion) throw expiredToken(after)
    return { version, after }
  }
  const version = parseRequestedVersion(resourceVersion, (cause) =>
    badRequest(`invalid resource version: ${cause}`),
  )
  checkReached(store, version)
  const isExact = resourceVersionMatch ? resourceVersionMatch === 'Exact' : version > 0 && limit > 0
  if (!isExact) return { version: store.version, after: '' }
  if (version < table.oldestVersion) throw expired('The resourceVersion for the provided list is too old.')
  return { version, after: '' }
}

/** Whether a page is followed by another depends on all rows, so a label narrows only a list that fits one. */
function rowsToSearch(
  { request, backend, table, namespace }: Call,
  version: number,
  limit: number,
): readonly Row[] {
  const selector = (version === backend.store.version && selectorOf(request.labelSelector)) || []
  const label = selector.find((each) => exactValueOf(each) !== undefined)
  const labelled = label && table.rowsLabelled(namespace, label.key, exactValueOf(label) ?? '')
  return labelled && (limit <= 0 || labelled.length < limit) ? labelled : table.rowsAt(namespace, version)
}

export function readPage(call: Call): Page {
  const { definition, request, namespace } = call
  const filter = filterOf(definition, request)
  checkListOptions(request)
  const { version, after } = pinned(call, 'start', () => startOf(call))
  // The watch cache answers for version 0, and does not page.
  const isCached = request.resourceVersion === '0' && !request.continue
  const isOneKey = (namespace || !definition.served.namespaced) && requiredName(request.fieldSelector ?? '')
  const limit = isCached || isOneKey ? 0 : (request.limit ?? 0)
  const rows = rowsToSearch(call, version, limit)
  const objects: KubeObject[] = []
  const resourceVersion = String(version)
  const first = countBefore(rows, ({ key }) => key <= after)
  const end = limit > 0 && !filter ? first + limit : undefined
  definition.rules.view?.prepare?.(rows.slice(first, end).map(({ object }) => object))
  for (let index = first, row = rows[index]; row; row = rows[++index]) {
    const object = present(definition, row.object)
    if (filter && !filter(object)) continue
    const remainingItemCount = rows.length - index - 1
    if (objects.push(shown(definition, object)) === limit && remainingItemCount > 0) {
      const token = tokenOf({ version, after: row.key })
      return {
        objects,
        metadata: { resourceVersion, continue: token, ...(!filter && { remainingItemCount }) },
      }
    }
  }
  return { objects, metadata: { resourceVersion } }
}

function withoutKind(object: KubeObject): Fields {
  const { kind, apiVersion, ...item } = object
  return Object.freeze(item)
}

export const listBody = (
  { served, listKind, custom }: KindDefinition,
  { metadata, objects }: Page,
): Fields => ({
  kind: listKind ?? `${served.kind}List`,
  apiVersion: served.apiVersion,
  metadata: custom ? { continue: '', ...metadata } : metadata,
  items: custom ? objects : objects.map(withoutKind),
})
