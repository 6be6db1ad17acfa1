import { type Compilation, compileExpression } from '../../cel/expression.js'
import { BOOL, DYN, STRING, type Type, typeNamed, typeText } from '../../cel/model/types.js'
import { memoisedByJson } from '../../schema/memo.js'

const struct = (name: string, fields: Readonly<Record<string, Type>>): Type => ({
  ...typeNamed(`kubernetes.${name}`),
  fields: new Map(Object.entries(fields)),
})

const STRINGS = typeNamed('list', STRING)
const KIND = struct('GroupVersionKind', { group: STRING, version: STRING, kind: STRING })
const RESOURCE = struct('GroupVersionResource', { group: STRING, version: STRING, resource: STRING })
const USER = { username: STRING, uid: STRING, groups: STRINGS, extra: typeNamed('map', STRING, STRINGS) }
const REQUEST = struct('AdmissionRequest', {
  ...{ kind: KIND, resource: RESOURCE, subResource: STRING },
  ...{ requestKind: KIND, requestResource: RESOURCE, requestSubResource: STRING },
  // A word that CEL reserves is declared under its escaped name.
  ...{ name: STRING, __namespace__: STRING, operation: STRING },
  ...{ userInfo: struct('UserInfo', USER), dryRun: BOOL, options: DYN },
})
const VARIABLES = { object: DYN, oldObject: DYN, namespaceObject: DYN, request: REQUEST }

/** The expression of a webhook's match condition. */
export const compileCondition: (expression: string) => Compilation = memoisedByJson(
  (expression: string): Compilation => {
    const compiled = compileExpression(expression, VARIABLES)
    if (compiled.kind === 'refused') {
      return /\bauthorizer\s*\./.test(expression)
        ? { kind: 'unevaluable', reason: 'it uses authorizer' }
        : { kind: 'refused', message: `compilation failed: ${compiled.message}` }
    }
    if (compiled.kind === 'unevaluable' || compiled.type.name === BOOL.name) return compiled
    return { kind: 'refused', message: `must evaluate to bool but got ${typeText(compiled.type)}` }
  },
)
