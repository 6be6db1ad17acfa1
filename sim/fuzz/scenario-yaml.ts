import { Document, isMap, isSeq, visit } from 'yaml'
import type { Scenario } from '../scenario/scenario.js'
import { verbsIn } from '../scenario/verbs/table.js'
import { plainScalar } from '../../core/documents/scalars.js'
import { integerIn } from '../../core/objects/json/large-integer.js'
import { stringifyJson } from '../../core/objects/json/json-text.js'

const MAX_LINE_LENGTH = 200

/** A scenario as a file, one step a line where it fits. Strings such as `on` are quoted, as kubectl needs. */
export function scenarioYaml({ version, name, steps, ...setting }: Scenario): string {
  const verbFirst = steps.map((step) => ({
    ...Object.fromEntries(verbsIn(step).map((verb) => [verb, null])),
    ...step,
  }))
  const document = new Document(
    { version, name, ...setting, steps: verbFirst },
    // The library prints a BigInt with every digit.
    (_, value: unknown) => integerIn(value) ?? value,
    { compat: 'yaml-1.1', aliasDuplicateObjects: false },
  )
  visit(document, {
    Scalar(_, node) {
      const { value } = node
      // The library would leave `0o7` unquoted, which kubectl reads as a number.
      if (
        typeof value === 'string' &&
        (plainScalar(value) !== value || value === '<<' || /[^ -~]/.test(value))
      )
        node.type = 'QUOTE_DOUBLE'
    },
  })
  for (const key of ['controllers', 'invariants', 'clusters', 'steps']) {
    const list = document.get(key)
    if (!isSeq(list)) continue
    list.flow = key === 'controllers' || key === 'invariants'
    for (const item of list.items) if (isMap(item)) item.flow = stringifyJson(item).length <= MAX_LINE_LENGTH
  }
  return document.toString({ directives: false, lineWidth: 0 })
}
