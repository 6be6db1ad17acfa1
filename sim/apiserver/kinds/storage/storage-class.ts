import { jsonEqual } from '../../../../core/objects/json/fields.js'
import type { KubeObject, Labels } from '../../../../core/objects/object.js'
import { NO_ERRORS, forbidden, invalid, required } from '../../contract/field-error.js'
import { objectionsAt } from '../../validation/metadata.js'
import { qualifiedNameObjections } from '../../validation/names.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { type Errors, oneOf, unchanged } from '../generic/checks.js'

interface StorageClass extends KubeObject {
  readonly provisioner: string
  readonly parameters?: Labels
  readonly reclaimPolicy?: string
  readonly volumeBindingMode?: string
  readonly allowedTopologies?: readonly {
    readonly matchLabelExpressions?: readonly {
      readonly key: string
      readonly values: readonly string[] | null
    }[]
  }[]
}

const validateTopologies = ({ allowedTopologies = [] }: StorageClass): Errors =>
  allowedTopologies.flatMap(({ matchLabelExpressions = [] }, term) =>
    matchLabelExpressions.flatMap(({ key, values }, index) => {
      const path = `allowedTopologies[${term}].matchLabelExpressions[${index}]`
      return objectionsAt(`${path}.key`, key, qualifiedNameObjections(key)).concat(
        values?.length ? NO_ERRORS : required(`${path}.values`),
      )
    }),
  )

const validateChange = (next: KubeObject, old: KubeObject): Errors =>
  ['parameters', 'provisioner', 'reclaimPolicy']
    .filter((key) => !jsonEqual(next[key], old[key]))
    .map((key) => forbidden(key, `updates to ${key} are forbidden.`))
    .concat(unchanged('volumeBindingMode', next.volumeBindingMode, old.volumeBindingMode))

export const storageClassRules: KindRules = {
  defaults(draft) {
    draft.reclaimPolicy ??= 'Delete'
    draft.volumeBindingMode ??= 'Immediate'
  },
  validate(object, { old }) {
    const { provisioner, parameters = {}, reclaimPolicy, volumeBindingMode } = object as StorageClass
    return NO_ERRORS.concat(
      provisioner
        ? objectionsAt('provisioner', provisioner, qualifiedNameObjections(provisioner.toLowerCase()))
        : required('provisioner'),
      Object.hasOwn(parameters, '') ? invalid('parameters', '', 'field can not be empty.') : NO_ERRORS,
      oneOf('reclaimPolicy', reclaimPolicy || undefined, ['Delete', 'Retain']),
      oneOf('volumeBindingMode', volumeBindingMode, ['Immediate', 'WaitForFirstConsumer']),
      validateTopologies(object as StorageClass),
      old ? validateChange(object, old) : NO_ERRORS,
    )
  },
}
