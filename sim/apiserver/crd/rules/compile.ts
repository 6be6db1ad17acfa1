import { type Compilation, compileExpression } from '../../cel/expression.js'
import { OPTIONAL, typeNamed } from '../../cel/model/types.js'
import { onceEach } from '../../schema/once-each.js'
import type { JsonSchema, ValidationRule } from '../values/json-schema.js'
import { declaredOf, withResourceFields } from './declared-types.js'
import { resolveFieldPath } from './field-path.js'

export interface Rule {
  readonly written: ValidationRule
  readonly test: Compilation
  readonly message?: Compilation
  /** A transition rule: it judges a change, not a value. */
  readonly usesOldSelf: boolean
  /** Where its error goes, below the rule's own place. */
  readonly fieldPath?: string
}

function compiled(schema: JsonSchema, visible: JsonSchema): readonly Rule[] {
  const self = schema['x-kubernetes-validations']?.length ? declaredOf(visible)?.type : undefined
  if (!self) return []
  return (schema['x-kubernetes-validations'] ?? []).map((written) => {
    const { rule = '', messageExpression, optionalOldSelf, fieldPath = '' } = written
    const variables = { self, oldSelf: optionalOldSelf ? typeNamed(OPTIONAL, self) : self }
    const test = compileExpression(rule, variables)
    return {
      written,
      test,
      message: messageExpression ? compileExpression(messageExpression, variables) : undefined,
      usesOldSelf:
        test.kind === 'compiled'
          ? test.used.has('oldSelf')
          : test.kind === 'unevaluable' && rule.includes('oldSelf'),
      fieldPath: resolveFieldPath(schema, fieldPath),
    }
  })
}

const ofRoot = onceEach((schema: JsonSchema) => compiled(schema, withResourceFields(schema)))
const ofPart = onceEach((schema: JsonSchema) => compiled(schema, schema))

/** The rules at one node of a schema, compiled once. A node that rules cannot see has none. */
export const rulesOf = (schema: JsonSchema, isRoot: boolean): readonly Rule[] =>
  (isRoot ? ofRoot : ofPart)(schema)
