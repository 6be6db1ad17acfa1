import { type Library, READS_FIRST, fullName } from '../model/overload.js'
import { Opaque, fail, order } from '../model/values.js'
import { quoted } from './strings.js'

/** Major, minor and patch, and then the parts of a pre-release. */
type Version = Opaque<readonly (bigint | string)[]>

const SYNTAX = /^(\d+\.\d+\.\d+)(?:-([-a-z\d]+(?:\.[-a-z\d]+)*))?(?:\+[-a-z\d]+(?:\.[-a-z\d]+)*)?$/i

/** Forgives a leading `v`, leading zeros, and a missing minor or patch number. */
function normalised(text: string): string {
  const [major = '', minor, ...rest] = text.replace(/^v/, '').split('.')
  const parts = [major, minor ?? '0', rest.length > 0 ? rest.join('.') : '0']
  return parts.map((part) => part.replace(/^0+(?=\d)/, '').replace(/^(?=[-+].)/, '0')).join('.')
}

function readVersion(text: string, normalises = false): Version | undefined {
  const [, core, release] = SYNTAX.exec(normalises ? normalised(text) : text) ?? []
  const written = [core, release].flatMap((part) => part?.split('.') ?? [])
  const parts = written.map((part) => (/^\d+$/.test(part) ? BigInt(part) : part))
  const isPlain = parts.every(
    (part, index) => typeof part === 'string' || String(BigInt.asUintN(64, part)) === written[index],
  )
  return core && isPlain ? new Opaque(fullName('semver'), written.join('.'), parts) : undefined
}

const semver = (text: string, normalises?: boolean): Version =>
  readVersion(text, normalises) ??
  fail(
    text.split('.').length < 3
      ? 'No Major.Minor.Patch elements found'
      : `${quoted(text)} is not a semantic version`,
  )

function compared({ content: left }: Version, { content: right }: Version): number {
  for (let index = 0; index < Math.max(left.length, right.length); index++) {
    const [a, b] = [left[index], right[index]]
    // A release follows its pre-releases, but a shorter pre-release precedes a longer one.
    if (a === undefined || b === undefined) return (a === undefined) === (index === 3) ? 1 : -1
    if (a !== b) return typeof a === typeof b ? order(a, b) : typeof a === 'string' ? 1 : -1
  }
  return 0
}

const isSemver = (text: string, normalises?: boolean): boolean => readVersion(text, normalises) !== undefined

const part =
  (index: number) =>
  ({ content }: Version): bigint =>
    BigInt.asIntN(64, content[index] as bigint)

export const versions = (): Library => ({
  'semver(string): semver': [semver, READS_FIRST],
  'semver(string, bool): semver': [semver, READS_FIRST],
  'isSemver(string): bool': [isSemver, READS_FIRST],
  'isSemver(string, bool): bool': [isSemver, READS_FIRST],
  'semver.major(): int': part(0),
  'semver.minor(): int': part(1),
  'semver.patch(): int': part(2),
  'semver.isGreaterThan(semver): bool': (a: Version, b: Version) => compared(a, b) > 0,
  'semver.isLessThan(semver): bool': (a: Version, b: Version) => compared(a, b) < 0,
  'semver.compareTo(semver): int': (a: Version, b: Version) => BigInt(compared(a, b)),
})
