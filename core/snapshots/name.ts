import { isLabelValue } from '../objects/text/names.js'
import { sha256 } from '../objects/text/sha256.js'

const MAX_NAME_LENGTH = 251
const CUT_OWNER_LENGTH = 109
const HASH_LENGTH = 12
const MAX_LABEL_LENGTH = 63

export function requireIndex(caller: string, argument: string, value: number): void {
  if (Number.isSafeInteger(value) && value >= 0) return
  throw new RangeError(`${caller}: ${argument} must be a whole number of at least 0, not ${value}`)
}

/**
 * The name of one part of a revision: `<owner>-resource-snapshot-<index>`, plus `-<subIndex>` above 0.
 * A name that would be too long is shortened, and a hash keeps it unique.
 */
export function snapshotName(owner: string, index: number, subIndex: number = 0): string {
  if (!owner) throw new RangeError('snapshotName: owner must not be empty')
  requireIndex('snapshotName', 'index', index)
  requireIndex('snapshotName', 'subIndex', subIndex)
  const suffix = `-resource-snapshot-${index}${subIndex > 0 ? `-${subIndex}` : ''}`
  const name = owner + suffix
  if (name.length <= MAX_NAME_LENGTH) return name
  return `${owner.replaceAll('.', '').slice(0, CUT_OWNER_LENGTH)}${suffix}-${sha256(name).slice(0, HASH_LENGTH)}`
}

/** The owner's name if a label can hold it, and else its beginning and a hash. */
export function ownerLabelValue(owner: string): string {
  if (isLabelValue(owner)) return owner
  const readable = owner.replace(/[^\w.-]/g, '-').replace(/^[_.-]+/, '') || 'owner'
  return `${readable.slice(0, MAX_LABEL_LENGTH - HASH_LENGTH - 1)}-${sha256(owner).slice(0, HASH_LENGTH)}`
}
