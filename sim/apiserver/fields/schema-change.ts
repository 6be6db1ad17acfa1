import type { ObjectSchema, Schema } from '../schema/schema.js'
import { type Entries, entryOf, fieldsOf } from './entries.js'
import { type FieldNode, type GrowingNode, isLeaf, MEMBER } from './field-set.js'
import { isBuiltIn, isGranularList, isGranularMap, schemaOfKey } from './steps.js'

function fit(schema: Schema, node: FieldNode): FieldNode {
  if (isLeaf(node) || schema.type === 'any' || schema.type === 'scalar') return node
  if (!isGranularMap(schema) && !isGranularList(schema)) return MEMBER
  let copy: GrowingNode | undefined
  for (const step in node) {
    const child = node[step] ?? MEMBER
    const fitted = fit(schema.type === 'list' ? schema.items : schemaOfKey(schema, step.slice(2)), child)
    if (fitted !== child) (copy ??= { ...node } as GrowingNode)[step] = fitted
  }
  return copy ?? node
}

/** When a CRD makes a map or list atomic, whoever owned a part of it owns the whole. */
export function fitToSchema(schema: ObjectSchema, entries: Entries): Entries {
  if (isBuiltIn(schema)) return entries
  return entries.map((entry) => {
    const fields = fieldsOf(entry)
    const fitted = fields && fit(schema, fields)
    return fitted && fitted !== fields ? entryOf(entry, entry.time, fitted) : entry
  })
}
