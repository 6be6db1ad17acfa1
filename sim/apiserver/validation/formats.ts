import { parseCidr, parseIp, parseIPv6 } from '../../../core/objects/text/ip.js'

type Check = (text: string) => boolean

const like =
  (pattern: RegExp): Check =>
  (text) =>
    pattern.test(text)

function isDate(text: string): boolean {
  const epochMs = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN
  return !Number.isNaN(epochMs) && new Date(epochMs).toISOString().startsWith(text)
}

function isDateTime(text: string): boolean {
  const [date = '', time = ''] = text.toLowerCase().split('t')
  return isDate(date) && /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)$/.test(time)
}

const DURATION_UNIT = /^(ns|us|µs|ms|s|m|h|hr|d|w|wk)$|^(nano|micro|milli|sec|min|hour|day|week)/i

/** Go's `1h30m`, or any text with a count of a unit in it, such as `3 days`. */
const isDuration: Check = (text) =>
  /^[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)$/.test(text) ||
  [...text.matchAll(/\d\s*([A-Za-zµ]+)/g)].some(([, unit = '']) => DURATION_UNIT.test(unit))

function isHostname(text: string): boolean {
  const labels = text.split('.')
  if (text.length > 255 || labels.some((label) => label.length > 63)) return false
  if (labels.length === 1) return /^[\d\p{S}\p{L}]-?[\d\p{S}\p{L}]*$/u.test(text)
  const isLabel = like(/^(?!-)[-\d\p{S}\p{L}]+(?<!-)$/u)
  return labels.every(isLabel) && /^\p{L}{2,}$/u.test(labels.at(-1) ?? '')
}

const isMac: Check = (text) =>
  /^[\da-f]{2}([:-])[\da-f]{2}(\1[\da-f]{2})+$|^[\da-f]{4}(\.[\da-f]{4})+$/i.test(text) &&
  [12, 16, 40].includes(text.replace(/[-:.]/g, '').length)

const isUri: Check = (text) =>
  /^([a-z][-a-z\d+.]*:|\/|\*$)/i.test(text) && !/\p{Cc}|^[^?]*%(?![\da-f]{2})|^[^/]+\/\/[^/?]* /iu.test(text)

const ATOM = `[^\\s"(),.:;<>@[\\\\\\]]+`
const ADDRESS = `(${ATOM}(\\.${ATOM})*|"[^"]+")@${ATOM}(\\.${ATOM})*`

const uuid = (version: string, variant: string): Check =>
  like(
    new RegExp(`^[\\da-f]{8}-?[\\da-f]{4}-?${version}[\\da-f]{3}-?${variant}[\\da-f]{3}-?[\\da-f]{12}$`, 'i'),
  )

const hasChecksum = (
  text: string,
  modulus: number,
  term: (digit: number, index: number) => number,
): boolean =>
  [...text].reduce((sum, digit, index) => sum + term(digit === 'X' ? 10 : Number(digit), index), 0) %
    modulus ===
  0

function isIsbn10(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '')
  return /^\d{9}[\dX]$/.test(digits) && hasChecksum(digits, 11, (digit, index) => digit * (index + 1))
}

function isIsbn13(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '')
  return /^\d{13}$/.test(digits) && hasChecksum(digits, 10, (digit, index) => digit * (index % 2 ? 3 : 1))
}

function isCardNumber(text: string): boolean {
  const digits = text.replace(/\D/g, '')
  const luhn = (digit: number, index: number): number =>
    (digits.length - index) % 2 ? digit : digit * 2 - (digit > 4 ? 9 : 0)
  return /^[1-6]\d{12,15}$/.test(digits) && hasChecksum(digits, 10, luhn)
}

function isRgbColour(text: string): boolean {
  const channels = /^rgb\((.*)\)$/.exec(text)?.[1]?.split(',') ?? []
  return (
    channels.length === 3 && channels.every((part) => /^\s*(0|[1-9]\d*)\s*$/.test(part) && Number(part) < 256)
  )
}

const CHECKS: ReadonlyMap<string, Check> = new Map(
  Object.entries<Check>({
    bsonobjectid: like(/^[\da-f]{24}$/i),
    byte: (text) => text.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(text),
    cidr: (text) => parseCidr(text) !== undefined,
    creditcard: isCardNumber,
    date: isDate,
    datetime: isDateTime,
    duration: isDuration,
    email: like(new RegExp(`^ *(${ADDRESS}|[^<>]*<${ADDRESS}>) *$`)),
    hexcolor: like(/^#?([\da-f]{3}){1,2}$/i),
    hostname: isHostname,
    ipv4: (text) => text.includes('.') && parseIp(text) !== undefined,
    ipv6: (text) => parseIPv6(text) !== undefined,
    isbn: (text) => isIsbn10(text) || isIsbn13(text),
    isbn10: isIsbn10,
    isbn13: isIsbn13,
    mac: isMac,
    rgbcolor: isRgbColour,
    ssn: like(/^\d{3}[- ]\d\d[- ]\d{4}$/),
    uri: isUri,
    uuid: uuid('[\\da-f]', '[\\da-f]'),
    uuid3: uuid('3', '[\\da-f]'),
    uuid4: uuid('4', '[89ab]'),
    uuid5: uuid('5', '[89ab]'),
  }),
)

/** The check of a string format. Servers ignore dashes in its name, and formats that they do not know. */
export const formatCheck = (format: string): Check | undefined => CHECKS.get(format.replaceAll('-', ''))
