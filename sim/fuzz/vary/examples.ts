import { isContainer } from '../../../core/objects/json/fields.js'
import { groupKind, type KubeObject } from '../../../core/objects/object.js'
import { type Place, valuesUnder } from './places.js'
import { wordsOf } from './plausible.js'

/** These mean something else in each place. */
const VAGUE_KEYS = new Set([
  'name',
  'type',
  'kind',
  'key',
  'value',
  'apiVersion',
  'namespace',
  'mode',
  'size',
])
const UNHELPFUL_KINDS = new Set(['Secret', 'CustomResourceDefinition'])

/** The values that a scenario offers for the fields of one object. */
export class Examples {
  private readonly kin: readonly KubeObject[]
  private readonly byKey = new Map<string, unknown[]>()

  /** `written` is all that the scenario writes, and `existing` what is there when the edits begin. */
  constructor(
    private readonly subject: KubeObject,
    written: readonly KubeObject[],
    private readonly existing: readonly KubeObject[],
  ) {
    this.kin = written.filter((each) => groupKind(each) === groupKind(subject))
    for (const { metadata, status, ...content } of written)
      if (!UNHELPFUL_KINDS.has(content.kind)) this.collect(content)
  }

  /** What objects of the kind hold there. */
  at({ keys }: Place): unknown[] {
    const patterns = keys.map((key) => key ?? '*')
    return this.kin.flatMap((object) => valuesUnder(object, patterns))
  }

  /** What fields of that name hold in any object. */
  namesakesOf({ keys }: Place): readonly unknown[] {
    return this.byKey.get(keys.at(-1) ?? '') ?? []
  }

  /** If the field refers to objects of a kind that the scenario has, their names. Any other would dangle. */
  referentsOf({ keys }: Place, example: unknown): string[] | undefined {
    const words = wordsOf(keys)
    const namesOf = (kind: string): string[] =>
      this.existing.filter((each) => each.kind === kind).map(({ metadata }) => metadata.name)
    if (/\bnamespaces?$/.test(words)) return ['default', ...namesOf('Namespace')]
    const others = this.existing.filter((each) => each !== this.subject)
    const stem = words.replace(/( key)?( refs?| references?)?( names?)?$/, '')
    const referent =
      (/\b(name|ref|secret)s?$/.test(words)
        ? others.find(({ metadata }) => metadata.name === example)
        : undefined) ??
      others.find(({ kind }) =>
        [stem, stem.replace(/s$/, '')].some((each) => each.endsWith(` ${wordsOf([kind])}`)),
      )
    return referent && namesOf(referent.kind)
  }

  private collect(value: object): void {
    for (const [key, each] of Object.entries(value) as [string, unknown][]) {
      if (isContainer(each)) this.collect(each)
      else if (!VAGUE_KEYS.has(key)) this.byKey.set(key, [...new Set(this.byKey.get(key)).add(each)])
    }
  }
}
