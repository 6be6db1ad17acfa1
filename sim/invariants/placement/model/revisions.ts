import { itemsAt, valueAt } from '../../../../core/objects/json/fields.js'
import { parseJson } from '../../../../core/objects/json/json-text.js'
import { groupKind, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import { annotationOf, isContainer, isOurKind, labelOf } from './marks.js'

export const isPart = (object: KubeObject): boolean => object.kind.endsWith('Snapshot') && isOurKind(object)

export const numberIn = (part: KubeObject, field: string): number => Number(valueAt(part, 'spec', field) ?? 0)

export const isPrimary = (piece: KubeObject): boolean => isPart(piece) && numberIn(piece, 'subIndex') === 0

/** The uid of the owner, if the object is a part or one of its Secrets. */
export const ownerUidOf = (object: KubeObject): string | undefined =>
  isPart(object) || groupKind(object) === '/Secret' ? annotationOf(object, 'snapshot-owner-uid') : undefined

export const indexOfPiece = (piece: KubeObject): number =>
  isPart(piece) ? numberIn(piece, 'index') : Number(labelOf(piece, 'snapshot-index'))

function parsed(text: () => string): readonly unknown[] | undefined {
  try {
    const value = parseJson(text())
    return Array.isArray(value) ? value : undefined
  } catch {
    return undefined
  }
}

interface Content {
  /** By identity. */
  readonly resources: ReadonlyMap<string, KubeObject>
  /** Its Namespaces and CRDs. */
  readonly containers: readonly KubeObject[]
  /** The uid that each had on the hub. */
  readonly sources: ReadonlyMap<string, unknown>
  /** Those that a staged placement had when the revision was made. */
  readonly overrides: unknown
  /** When each was made there. */
  readonly births: ReadonlyMap<string, string | undefined>
}

/** The parts and Secrets that the hub holds under one owner and number. */
export class StoredRevision {
  private readonly stored = new Map<string, KubeObject>()
  private decoded: Content | undefined

  constructor(readonly index: number) {}

  note(identity: string, piece: KubeObject | undefined): void {
    this.decoded = undefined
    if (piece) this.stored.set(identity, piece)
    else this.stored.delete(identity)
  }

  pieces(): KubeObject[] {
    return [...this.stored.values()]
  }

  primary(): KubeObject | undefined {
    return this.pieces().find(isPrimary)
  }

  /** Undefined unless every piece is there and can be read. */
  content(): Content | undefined {
    return (this.decoded ??= this.decode())
  }

  private decode(): Content | undefined {
    const [primary, parts] = [this.primary(), this.pieces().filter(isPart)]
    if (!primary || parts.length !== numberIn(primary, 'partCount')) return undefined
    const [resources, sources] = [new Map<string, KubeObject>(), new Map<string, unknown>()]
    const births = new Map<string, string | undefined>()
    for (const part of parts) {
      const secrets = this.secretsOf(part)
      if (!secrets) return undefined
      const listed = parsed(() => annotationOf(part, 'snapshot-sources') ?? '')
      for (const [i, resource] of (
        [...itemsAt(part.spec, 'resources'), ...secrets] as KubeObject[]
      ).entries()) {
        resources.set(identityOf(resource), resource)
        sources.set(identityOf(resource), valueAt(listed?.[i], 'uid'))
        births.set(identityOf(resource), valueAt(listed?.[i], 'createdAt') as string | undefined)
      }
    }
    const record = [...resources.values()].find(isOurKind)
    if (record) resources.delete(identityOf(record))
    return {
      resources,
      births,
      sources,
      overrides: record?.['overrides'],
      containers: [...resources.values()].filter(isContainer),
    }
  }

  private secretsOf(part: KubeObject): readonly unknown[] | undefined {
    const subIndex = numberIn(part, 'subIndex')
    const secrets = this.pieces().filter((piece) => !isPart(piece))
    const pieces = Array.from({ length: numberIn(part, 'secretCount') }, (_, i) =>
      secrets.find(({ metadata }) => metadata.name.endsWith(`-${subIndex}-${i}`)),
    )
    if (pieces.length === 0) return []
    return parsed(() => atob(pieces.map((piece) => valueAt(piece, 'data', 'resources') ?? '?').join('')))
  }
}
