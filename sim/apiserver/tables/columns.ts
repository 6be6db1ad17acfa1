import { canonicalJson } from '../../../core/objects/json/canonical-json.js'
import { own } from '../../../core/objects/json/fields.js'
import { isLargeInteger } from '../../../core/objects/json/large-integer.js'
import { kindKey } from '../../../core/objects/object.js'
import type { ApiServer } from '../contract/api-server.js'
import type { Version } from '../crd/definitions/spec.js'
import { customKinds } from '../discovery/custom-kinds.js'
import type { Target } from '../discovery/paths.js'
import { type Column, column, NAME, numberAt, since, text, textAt } from './column.js'
import { EVENT_COLUMNS } from './events.js'
import { INFRASTRUCTURE_COLUMNS } from './infrastructure.js'
import { compileJsonPath } from './json-path.js'
import { SCALE_COLUMNS, WORKLOAD_COLUMNS } from './workloads.js'

type PrinterColumn = NonNullable<Version['additionalPrinterColumns']>[number]

const BUILT_IN = { ...WORKLOAD_COLUMNS, ...EVENT_COLUMNS, ...INFRASTRUCTURE_COLUMNS }
const PLAIN = [NAME, column('Created At', text('metadata.creationTimestamp'), 'date')]
const CUSTOM_AGE = { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' }

/** A value of another type than its column's is left out, unless the column is text. */
function customCell(type: string, value: unknown, nowMs: number): unknown {
  if (value == null) return null
  if (type === 'string') return typeof value === 'string' ? value : canonicalJson(value)
  if (type === 'date') return typeof value === 'string' ? since(value, nowMs) : null
  if (isLargeInteger(value)) return type === 'integer' ? value : type === 'number' ? Number(value) : null
  if (type === 'integer') return typeof value === 'number' ? Math.trunc(value) : null
  return typeof value === type ? value : null
}

function customColumn(declared: PrinterColumn): Column {
  const { name = '', type = '', format = '', jsonPath = '' } = declared
  const read = compileJsonPath(jsonPath)
  return {
    ...column(name, (object, nowMs) => customCell(type, read(object), nowMs), type),
    format,
    description: textAt(declared, 'description'),
    priority: numberAt(declared, 'priority'),
  }
}

/** The columns that `kubectl get` shows. */
export function columnsOf(server: ApiServer, { served, isCustom, subresource }: Target): readonly Column[] {
  if (subresource === 'scale') return SCALE_COLUMNS
  if (!isCustom) return own(BUILT_IN, kindKey(served)) ?? PLAIN
  const declared = customKinds(server).find((kind) => kindKey(kind) === kindKey(served))?.version
    .additionalPrinterColumns
  return [NAME, ...(declared?.length ? declared : [CUSTOM_AGE]).map(customColumn)]
}
