import { itemsAt } from '../../../../core/objects/json/fields.js'
import { mergePatch } from '../../../../core/objects/json/merge-patch.js'
import { exactInteger } from '../../../../core/objects/json/large-integer.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { bare, DEFINITION, named } from './objects.js'
import { specimen, type Specimen } from './specimens.js'

const INTEGER = { type: 'integer' }
const TAGS = { type: 'object', additionalProperties: INTEGER }
const PARTS = {
  type: 'array',
  items: { type: 'object', required: ['id'], properties: { id: INTEGER, size: INTEGER, tags: TAGS } },
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': ['id'],
}
const SPEC = {
  type: 'object',
  'x-kubernetes-preserve-unknown-fields': true,
  properties: {
    ids: { type: 'array', items: INTEGER, 'x-kubernetes-list-type': 'set' },
    selector: {
      type: 'object',
      'x-kubernetes-preserve-unknown-fields': true,
      'x-kubernetes-map-type': 'atomic',
    },
    parts: PARTS,
    crate: { type: 'object', required: ['parts'], properties: { parts: PARTS } },
  },
}

/** A CRD of `example.com` that serves these versions, and stores the first of them. */
export function definition(kind: string, ...served: string[]): KubeObject {
  const plural = `${kind.toLowerCase()}s`
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec: SPEC } } }
  const versions = ['v1', 'v2'].map((name) => ({
    name,
    served: served.includes(name),
    storage: name === (served[0] ?? 'v1'),
    schema,
  }))
  return {
    ...named(DEFINITION, `${plural}.example.com`),
    spec: { group: 'example.com', scope: 'Namespaced', names: { plural, kind }, versions },
  }
}

/** A server stores one rule twice, and refuses that in an apply, except under `items`. */
export function withRepeatedRule(crd: KubeObject): KubeObject {
  const twice = (rule: string): object => ({ 'x-kubernetes-validations': [{ rule }, { rule }] })
  const ids = { maxItems: 9, ...twice('size(self) < 9'), items: twice('self >= 0') }
  const schema = { openAPIV3Schema: { properties: { spec: { properties: { ids } } } } }
  const versions = itemsAt(crd.spec, 'versions').map((version) => mergePatch(version, { schema }))
  return { ...bare(crd), spec: { versions } }
}

/** They round to one number. */
export const LARGE: unknown = exactInteger('1234567890123456789')
export const NEXT: unknown = exactInteger('1234567890123456790')

export const customResource = (kind: string, name: string): Specimen =>
  specimen(
    named({ apiVersion: 'example.com/v1', kind }, name),
    [
      { size: LARGE },
      { size: LARGE, ids: [1, 2], parts: [{ id: 1, size: 1 }, { id: 2 }] },
      { size: NEXT, ids: [1, LARGE], parts: [{ id: 1 }, { id: LARGE, size: 1 }] },
    ].map((spec) => ({ spec })),
    [{ size: 9 }, { theirs: true }, { ids: [1] }, { ids: [2, 3] }, { parts: [{ id: 1, size: 9 }] }].map(
      (spec) => ({ spec }),
    ),
    ['/spec/size', 7],
  )
