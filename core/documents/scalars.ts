import { jsonInteger, type LargeInteger } from '../objects/json/large-integer.js'

const TRUE = /^(?:[yY]|yes|Yes|YES|true|True|TRUE|on|On|ON)$/
const FALSE = /^(?:[nN]|no|No|NO|false|False|FALSE|off|Off|OFF)$/
const NULL = /^(?:~|null|Null|NULL|)$/
const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/
const PREFIXED = /^([-+]?)(0[xX][\da-fA-F]+|0[oO]?[0-7]+|0[bB][01]+)$/
/** With a leading zero it would be an octal, or else a float. */
const LONG_INTEGER = /^[-+]?[1-9]\d{15,18}$/
const DECIMAL = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/

function numberOf(source: string): number | LargeInteger | undefined {
  const digits = source.startsWith('._') ? source : source.replaceAll('_', '')
  const [, sign, prefixed] = PREFIXED.exec(digits) ?? []
  if (prefixed !== undefined) {
    const size = BigInt(prefixed.replace(/^0(?=\d)/, '0o'))
    if (sign === '' ? size < 2n ** 64n : size < 2n ** 63n + (sign === '-' ? 1n : 0n))
      return jsonInteger(sign === '-' ? -size : size)
  }
  if (LONG_INTEGER.test(digits)) return jsonInteger(BigInt(digits))
  return DECIMAL.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) + 0 : undefined
}

/**
 * What an unquoted scalar means to kubectl: YAML 1.1 booleans and octals, but dates and `1:30` stay text.
 * `.inf` and `.nan`, which JSON cannot hold, give NaN.
 */
export function plainScalar(source: string): string | number | LargeInteger | boolean | null {
  if (source.length <= 5) {
    if (NULL.test(source)) return null
    if (TRUE.test(source)) return true
    if (FALSE.test(source)) return false
    if (NOT_FINITE.test(source)) return NaN
  }
  return /^[-+.\d]/.test(source) ? (numberOf(source) ?? source) : source
}
