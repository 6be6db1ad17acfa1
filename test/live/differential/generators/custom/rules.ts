import {
  type JsonSchema,
  type ValidationRule,
  itemsOf,
  valuesOf,
} from '../../../../../sim/apiserver/crd/values/json-schema.js'
import type { Dice } from './dice.js'
import { TEXTS } from './values.js'

/** The names of properties, and how a rule may write each. */
export const SPELLINGS: Record<string, string[]> = {
  a: ['a'],
  b: ['b'],
  c: ['c'],
  'x-y': ['x__dash__y'],
  namespace: ['namespace', '__namespace__'],
}

// In these, # is the value, ~ a comparison, N a small number and S a text.
const TESTS: Record<string, string[]> = {
  integer: [
    '# ~ N',
    '# % 2 == 0',
    '6 / # ~ N',
    '# in [N, N]',
    '# < 1.5',
    'double(#) ~ 1.0',
    'uint(# - 1) ~ Nu',
  ],
  number: ['# ~ 1.0', '# >= N', 'int(#) ~ N', '# * 2.0 ~ 2.0'],
  boolean: ['#', '!#', '(# ? 1 : 0) ~ N'],
  string: [
    ...[
      '# ~ S',
      '#.size() ~ N',
      '#.startsWith(S)',
      '!#.contains(S)',
      "#.matches('^[a-z]*$')",
      '# in [S, S, S]',
    ],
    ...[
      "#.split('.').size() ~ N",
      '#.substring(1) != S',
      '#.indexOf(S) ~ N',
      "#.replace('a', 'b').upperAscii() != 'B'",
    ],
    ...[
      "#.find('[0-9]+') != '1'",
      '!isIP(#)',
      "!isQuantity(#) || quantity(#).isLessThan(quantity('1'))",
      '!isSemver(#)',
    ],
    ...[
      "!isIP(#) || cidr('10.0.0.0/8').containsIP(#)",
      '!format.dns1123Label().validate(#).hasValue()',
      '!isURL(#)',
    ],
  ],
  either: [
    'type(#) == int',
    '# ~ N',
    "# != '50%'",
    "type(#) == string ? #.endsWith('%') : # ~ N",
    'int(#) ~ N',
  ],
  duration: ["# ~ duration('1h')", '#.getMinutes() ~ 60'],
  time: [
    "# ~ timestamp('2020-01-01T00:00:00Z')",
    '#.getHours() ~ N',
    "# + duration('24h') ~ timestamp('2020-01-02T00:00:00Z')",
  ],
  byte: ['size(#) ~ N', "# ~ b'a'", 'string(#) ~ S'],
  array: [
    '#.size() ~ N',
    '# + # == #',
    '#.all(p, #.exists_one(q, p == q))',
    '#[?1].hasValue()',
    'sets.contains(#, [#[0]])',
  ],
  ordered: ['#.isSorted()', '#.min() == #[0]', '#.indexOf(#.max()) ~ N'],
  map: ['size(#) ~ N', "'a' in #", 'has(#.d)', "#[?'b.c'].hasValue()", "#.all(k, k != 'd')"],
  object: ['# == #', '# != null'],
}

/** Here % is the old value. */
const CHANGES: Record<string, string[]> = {
  any: ['# == %', '# == %', '# != %'],
  integer: ['# ~ %', '# - % ~ N'],
  string: ['#.startsWith(%)', '# ~ %'],
  duration: ['# ~ %'],
  time: ['# ~ %'],
  array: ['%.all(p, p in #)', '(% + #).size() == #.size()', '% + # == #'],
  map: ['%.all(k, k in #)', '%.all(k, v, #[?k].orValue(v) == v)'],
}

function sortOf(schema: JsonSchema): string {
  if (schema['x-kubernetes-int-or-string']) return 'either'
  if (schema.format?.startsWith('date')) return 'time'
  return schema.format ?? (valuesOf(schema) ? 'map' : schema.type!)
}

const filled = (dice: Dice, template: string, value: string, old = '%'): string =>
  template
    .replace(/~|\bN(?=u?\b)|\bS\b/g, (sign) =>
      sign === '~'
        ? dice.pick('<', '<=', '<=', '>', '>=', '>=', '==', '!=', '!=')
        : sign === 'N'
          ? dice.pick('0', '1', '2', '3')
          : `'${dice.pick(...TEXTS)}'`,
    )
    .replace(/[#%]/g, (sign) => (sign === '#' ? value : old))

function propertyOf(dice: Dice, { properties = {} }: JsonSchema): [name: string, JsonSchema] | undefined {
  const key = dice.pick(...Object.keys(properties))
  return key === undefined ? undefined : [dice.pick(...(SPELLINGS[key] ?? [key])), properties[key]!]
}

function loopOver(dice: Dice, value: string, part: JsonSchema, isMap: boolean): string {
  const item = `v${value.length}`
  const test = testOf(dice, part, item)
  const loops = [`all(k, ${item}, @)`, `exists(k, ${item}, @)`, `transformList(k, ${item}, @, k).size() < 2`]
  const overList = [
    `all(${item}, @)`,
    `exists_one(${item}, @)`,
    `filter(${item}, @).size() < 2`,
    `map(${item}, @) != [false]`,
  ]
  return `${value}.${dice.pick(...loops, ...(isMap ? [] : overList)).replace('@', () => test)}`
}

/** A condition on a value. Now and then it is written for another type, or for a field that is not there. */
function testOf(dice: Dice, schema: JsonSchema, value: string): string {
  if (dice.chance(0.02))
    return dice.pick(
      `has(${value}.nothing)`,
      `${value} +`,
      filled(dice, dice.pick(...Object.values(TESTS).flat()), value),
    )
  const [name, field] = propertyOf(dice, schema) ?? []
  if (field && dice.chance(0.95)) {
    const inner = `${value}.${name}`
    return dice.pick(
      () => `(!has(${inner}) || ${testOf(dice, field, inner)})`,
      () => `(!has(${inner}) || ${testOf(dice, field, inner)})`,
      () => `${value}.?${name}.optMap(o, ${testOf(dice, field, 'o')}).orValue(true)`,
      () => testOf(dice, field, inner),
      () => `has(${inner})`,
    )()
  }
  const part = itemsOf(schema) ?? valuesOf(schema)
  if (part && dice.chance(0.6)) return loopOver(dice, value, part, schema.type === 'object')
  const isOrdered =
    schema.type === 'array' && ['integer', 'string', 'number'].includes(part!.type!) && dice.chance(0.3)
  return `(${filled(dice, dice.pick(...TESTS[isOrdered ? 'ordered' : sortOf(schema)]!), value)})`
}

function changeOf(dice: Dice, schema: JsonSchema, value: string, old: string): string {
  const [name, field] = propertyOf(dice, schema) ?? []
  // Whole resources are never compared: their ownership records hold the time.
  if (!field || (!schema.properties!['spec'] && dice.chance(0.4)))
    return filled(dice, dice.pick(...CHANGES.any!, ...(CHANGES[sortOf(schema)] ?? [])), value, old)
  const [now, before] = [`${value}.${name}`, `${old}.${name}`]
  return dice.pick(
    `!has(${before}) || has(${now})`,
    `${value}.?${name} == ${old}.?${name}`,
    `!has(${before}) || !has(${now}) || ${changeOf(dice, field, now, before)}`,
  )
}

export function ruleFor(dice: Dice, schema: JsonSchema, mayCompare: boolean): ValidationRule {
  const test = () => testOf(dice, schema, 'self')
  const optionalOldSelf = (mayCompare && dice.chance(0.15)) || undefined
  const rule = optionalOldSelf
    ? `oldSelf.hasValue() ? ${changeOf(dice, schema, 'self', 'oldSelf.value()')} : ${test()}`
    : mayCompare && dice.chance(0.35)
      ? changeOf(dice, schema, 'self', 'oldSelf')
      : dice.pick(
          test(),
          `${test()} || ${test()}`,
          `${test()} || !(${test()})`,
          `${test()} ? ${test()} : true`,
          `${test()} && ${test()}`,
        )
  const key = dice.pick(...Object.keys(schema.properties ?? {}), ...(valuesOf(schema) ? ['k'] : []))
  return {
    rule,
    optionalOldSelf,
    message: dice.sometimes(0.3, 'it is not allowed'),
    messageExpression: dice.sometimes(
      0.2,
      dice.pick(`${test()} ? 'yes' : 'no'`, "' '", "'a\\nb'", "'%s'.format([type(self)])"),
    ),
    reason: dice.sometimes(0.4, `FieldValue${dice.pick('Forbidden', 'Required', 'Duplicate', 'Invalid')}`),
    fieldPath: key && dice.sometimes(0.4, dice.pick(`.${key}`, `['${key}']`)),
  }
}
