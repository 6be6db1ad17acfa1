import { compareText } from '../../../core/objects/json/fields.js'
import { groupOf, type KubeObject, type ManagedFieldsEntry, versionOf } from '../../../core/objects/object.js'
import { type FieldNode, pathsOf } from './field-set.js'
import { describeStep } from './steps.js'

/** The parts of the Status with which the real server refuses an apply. */
export interface ApplyError {
  readonly _tag: 'ApplyError'
  readonly status: 400 | 409 | 500
  /** Absent for a body that does not fit the schema. */
  readonly reason?: 'BadRequest' | 'Conflict'
  readonly message: string
  readonly causes: readonly { readonly reason: string; readonly message: string; readonly field: string }[]
}

export interface Conflict {
  readonly owner: ManagedFieldsEntry
  readonly fields: FieldNode
}

export const badRequest = (message: string): ApplyError => ({
  _tag: 'ApplyError',
  status: 400,
  reason: 'BadRequest',
  message,
  causes: [],
})

export function describeKind({ apiVersion, kind }: KubeObject): string {
  const version = typeof apiVersion === 'string' ? apiVersion : ''
  return `${groupOf(version)}/${versionOf(version)}, Kind=${typeof kind === 'string' ? kind : ''}`
}

export function schemaMismatch(config: KubeObject, problems: readonly string[]): ApplyError {
  const subject = `${config.metadata?.namespace ?? ''}/${config.metadata?.name ?? ''}; ${describeKind(config)}`
  const detail = problems.length === 1 ? problems.join('') : ['errors:', ...problems].join('\n  ')
  const message = `failed to create typed patch object (${subject}): ${detail}`
  return { _tag: 'ApplyError', status: 500, message, causes: [] }
}

function describeOwner({ manager, subresource, operation, apiVersion }: ManagedFieldsEntry): string {
  const through = subresource ? ` with subresource ${JSON.stringify(subresource)}` : ''
  return `${JSON.stringify(manager ?? '')}${through}${operation === 'Update' ? ` using ${apiVersion}` : ''}`
}

export function conflictError(conflicts: readonly Conflict[]): ApplyError {
  const sortKey = ({ owner }: Conflict): string => `${owner.manager}"${owner.operation}${owner.apiVersion}`
  const groups = conflicts
    .toSorted((left, right) => compareText(sortKey(left), sortKey(right)))
    .map(({ owner, fields }) => ({
      owner: describeOwner(owner),
      paths: pathsOf(fields).map((steps) => steps.map(describeStep).join('')),
    }))
  const causes = groups.flatMap(({ owner, paths }) =>
    paths.map((field) => ({ reason: 'FieldManagerConflict', message: `conflict with ${owner}`, field })),
  )
  const lists = groups.map(({ owner, paths }) => [`conflicts with ${owner}:`, ...paths].join('\n- '))
  const message =
    causes.length === 1
      ? `Apply failed with 1 conflict: ${causes[0]?.message}: ${causes[0]?.field}`
      : `Apply failed with ${causes.length} conflicts: ${lists.join('\n')}`
  return { _tag: 'ApplyError', status: 409, reason: 'Conflict', message, causes }
}
