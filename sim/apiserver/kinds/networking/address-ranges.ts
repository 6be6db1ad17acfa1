import { valueAt } from '../../../../core/objects/json/fields.js'
import { immutable } from '../../contract/field-error.js'
import { fixedFields } from '../generic/fixed-fields.js'
import { keepMetadata } from '../generic/status-writes.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { addressObjections, NOT_AN_ADDRESS } from '../service/addresses.js'
import { checkedBy } from '../generic/findings.js'

export const ipAddressRules: KindRules = {
  // Unlike older fields, the name may not pad an IPv4 address with zeros.
  nameRule: (name) =>
    !name.includes(':') && /\b0\d/.test(name) ? [NOT_AN_ADDRESS] : addressObjections(name),
  validate: fixedFields(['spec.parentRef']),
}

const rangesOf = (object: unknown): readonly string[] =>
  (valueAt(object, 'spec', 'cidrs') ?? []) as readonly string[]

export const serviceCidrRules: KindRules = {
  // A writer comes to own whatever it sent, even where the stored value stays.
  resetFields: () => [],
  prepare(draft, write) {
    keepMetadata(draft, write)
    if (write.old && write.subresource) draft.spec = write.old.spec
  },
  validate: checkedBy((found, object, { old }) => {
    const [ranges, earlier] = [rangesOf(object), rangesOf(old)]
    // A second family may be added.
    if (ranges.length < earlier.length) found.add(immutable('spec.cidrs', ranges))
    else earlier.forEach((range, index) => found.unchanged(`spec.cidrs[${index}]`, ranges[index], range))
  }),
}
