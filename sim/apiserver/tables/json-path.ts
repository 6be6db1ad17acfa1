import { isFields, own } from '../../../core/objects/json/fields.js'

type Step = (value: unknown) => readonly unknown[]

const STEP = /\.((?:\\.|[^.[\\])*)|\[\?\((.*?)\)\]|\[([^\]]*)\]/gy
const COMPARISON = /^\s*@([^!<>=\s]*)\s*(?:(==|!=|<=|>=|<|>)\s*(.*))?$/

const children: Step = (value) => (Array.isArray(value) ? value : isFields(value) ? Object.values(value) : [])

const field =
  (key: string): Step =>
  (value) =>
    isFields(value) && own(value, key) !== undefined ? [value[key]] : []

function compare(left: unknown, operator: string, written: string): boolean {
  const quoted = /^(["'])(.*)\1$/.exec(written)?.[2]
  const right = quoted ?? (/^(?:true|false)$/.test(written) ? written === 'true' : Number(written))
  if (typeof left !== typeof right) return false
  const order = left === right ? '=' : (left as typeof right) < right ? '<' : '>'
  return operator === '!=' ? order !== '=' : operator.includes(order)
}

function filter(expression: string): Step {
  const [, path, operator, written = ''] = COMPARISON.exec(expression) ?? []
  if (path === undefined) return () => []
  const read = compileJsonPath(path)
  const passes = (found: unknown): boolean =>
    found !== undefined && (!operator || compare(found, operator, written.trim()))
  return (value) => (Array.isArray(value) ? value.filter((item) => passes(read(item))) : [])
}

function subscript(written: string): Step {
  if (written === '*') return children
  const key = /^(["'])(.*)\1$/.exec(written)?.[2]
  if (key !== undefined) return field(key.replace(/\\(.)/g, '$1'))
  const [start, end] = written.split(':')
  return (value) => {
    if (!Array.isArray(value)) return []
    return end === undefined
      ? [value.at(Number(start))]
      : value.slice(Number(start), end ? Number(end) : undefined)
  }
}

/** Reads the first value at a printer column's path: fields, indexes, slices, `*` and filters. */
export function compileJsonPath(path: string): (root: unknown) => unknown {
  const matches = [...path.matchAll(STEP)]
  if (matches.map(([whole]) => whole).join('') !== path) return () => undefined
  const steps = matches.map(([, key, expression, index = '']): Step => {
    if (key === undefined) return expression === undefined ? subscript(index) : filter(expression)
    if (key === '') return (value) => [value]
    return key === '*' ? children : field(key.replace(/\\(.)/g, '$1'))
  })
  return (root) => steps.reduce<readonly unknown[]>((values, step) => values.flatMap(step), [root])[0]
}
