/**
 * A set of paths in the wire form of `fieldsV1`, so that stored entries need no decoding. A node
 * without keys is a member, and so is one with the key `.`. The empty set is `undefined`.
 * Steps carry a prefix (`f:`, `k:`, `v:`), so none can be mistaken for a key of the prototype.
 */
export interface FieldNode {
  readonly [step: string]: FieldNode | undefined
}
export type FieldSet = FieldNode | undefined
export type GrowingNode = Record<string, FieldNode>

export const MEMBER: FieldNode = Object.freeze({})
const SELF = '.'

export function isLeaf(node: FieldNode): boolean {
  if (node !== MEMBER) for (const step in node) if (step !== SELF) return false
  return true
}

export const isMember = (set: FieldSet): boolean => set !== undefined && (SELF in set || isLeaf(set))

/** Adds a child unless it is empty. The node comes into being with its first child. */
export function grow(node: GrowingNode | undefined, step: string, child: FieldSet): GrowingNode | undefined {
  if (child === undefined) return node
  const grown = node ?? {}
  grown[step] = child
  return grown
}

/** Finishes a node that `grow` built. */
export function seal(children: GrowingNode | undefined, member: boolean): FieldSet {
  if (!member) return children
  return children ? grow(children, SELF, MEMBER) : MEMBER
}

export const setOfPath = (names: readonly string[]): FieldNode =>
  names.reduceRight<FieldNode>((child, name) => ({ [`f:${name}`]: child }), MEMBER)

export function union(left: FieldSet, right: FieldSet): FieldSet {
  if (left === undefined || left === right) return right
  if (right === undefined) return left
  let children: GrowingNode | undefined
  for (const step in left) if (step !== SELF) children = grow(children, step, union(left[step], right[step]))
  for (const step in right) if (step !== SELF && !(step in left)) children = grow(children, step, right[step])
  return seal(children, isMember(left) || isMember(right))
}

export function intersection(left: FieldSet, right: FieldSet): FieldSet {
  if (left === undefined || right === undefined) return undefined
  let children: GrowingNode | undefined
  for (const step in left) {
    if (step !== SELF) children = grow(children, step, intersection(left[step], right[step]))
  }
  return seal(children, isMember(left) && isMember(right))
}

/** Returns `left` itself when the sets have nothing in common. */
export function difference(left: FieldSet, right: FieldSet): FieldSet {
  if (left === undefined || right === undefined) return left
  const wasMember = isMember(left)
  const member = wasMember && !isMember(right)
  let changed = member !== wasMember
  let children: GrowingNode | undefined
  for (const step in left) {
    if (step === SELF) continue
    const child = difference(left[step], right[step])
    changed ||= child !== left[step]
    children = grow(children, step, child)
  }
  return changed ? seal(children, member) : left
}

/** Drops the field at a path of names, with all that lies beneath it. */
export function withoutField(set: FieldSet, names: readonly string[], depth: number = 0): FieldSet {
  if (set === undefined || depth === names.length) return undefined
  const target = `f:${names[depth]}`
  const rest = withoutField(set[target], names, depth + 1)
  if (rest === set[target]) return set
  let children: GrowingNode | undefined
  for (const step in set)
    if (step !== SELF) children = grow(children, step, step === target ? rest : set[step])
  return seal(children, SELF in set)
}

/** Whether two sets would be written as the same text. */
export function isIdentical(left: FieldSet, right: FieldSet): boolean {
  if (left === right) return true
  if (left === undefined || right === undefined) return false
  const steps = Object.keys(right)
  let index = 0
  for (const step in left) if (step !== steps[index++] || !isIdentical(left[step], right[step])) return false
  return index === steps.length
}

/** Every member as a list of steps, in the order in which the real server reports them. */
export function pathsOf(node: FieldNode): string[][] {
  const children = Object.keys(node)
    .filter((step) => step !== SELF)
    .sort()
    .map((step) => ({ step, child: node[step] ?? MEMBER }))
  return [
    ...children.filter(({ child }) => isMember(child)).map(({ step }) => [step]),
    ...children.flatMap(({ step, child }) => pathsOf(child).map((path) => [step, ...path])),
  ]
}
