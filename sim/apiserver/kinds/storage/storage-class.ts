import { jsonEqual } from '../../../../core/objects/json/fields.js'
import type { KubeObject, Labels } from '../../../../core/objects/object.js'
import { qualifiedNameObjections } from '../../validation/names.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { type Findings, checkedBy } from '../generic/findings.js'

interface StorageClass extends KubeObject {
  readonly provisioner: string
  readonly parameters?: Labels
  readonly reclaimPolicy?: string
  readonly volumeBindingMode?: string
  readonly allowedTopologies?: readonly {
    readonly matchLabelExpressions?: readonly { key: string; values: readonly string[] | null }[]
  }[]
}

function checkTopologies(found: Findings, { allowedTopologies }: StorageClass): void {
  allowedTopologies?.forEach(({ matchLabelExpressions }, term) =>
    matchLabelExpressions?.forEach(({ key, values }, index) => {
      const path = `allowedTopologies[${term}].matchLabelExpressions[${index}]`
      found.format(`${path}.key`, key, qualifiedNameObjections)
      if (!values?.length) found.required(`${path}.values`)
    }),
  )
}

export const storageClassRules: KindRules = {
  defaults(draft) {
    draft.reclaimPolicy ??= 'Delete'
    draft.volumeBindingMode ??= 'Immediate'
  },
  validate: checkedBy((found, object, { old }) => {
    const { provisioner, parameters = {}, reclaimPolicy, volumeBindingMode } = object as StorageClass
    found.requiredFormat('provisioner', provisioner, (name) => qualifiedNameObjections(name.toLowerCase()))
    if (Object.hasOwn(parameters, '')) found.invalid('parameters', '', 'field can not be empty.')
    if (reclaimPolicy) found.oneOf('reclaimPolicy', reclaimPolicy, ['Delete', 'Retain'])
    found.oneOf('volumeBindingMode', volumeBindingMode, ['Immediate', 'WaitForFirstConsumer'])
    checkTopologies(found, object as StorageClass)
    if (!old) return
    for (const key of ['parameters', 'provisioner', 'reclaimPolicy'])
      if (!jsonEqual(object[key], old[key])) found.forbidden(key, `updates to ${key} are forbidden.`)
    found.unchanged('volumeBindingMode', volumeBindingMode, old.volumeBindingMode)
  }),
}
