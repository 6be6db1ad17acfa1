import * as E from 'fp-ts/lib/Either.js'
import { decode, type DecodeError, listOf, mapOf, struct, text } from '../../objects/codecs.js'
import { renderProblem } from '../../objects/errors/render.js'
import type { InvalidManifest } from '../../objects/errors/snapshots.js'
import { compareText, isFields, own } from '../../objects/json/fields.js'
import { mergePatch } from '../../objects/json/merge-patch.js'
import { omit } from '../../objects/json/omit.js'
import { amendMetadata, describeRef, type KubeObject, refOf } from '../../objects/object.js'
import { decodeBase64 } from '../../objects/text/base64.js'
import { cleanResource } from '../../snapshots/clean.js'
import { isConfidential, UNWRAPPED_ANNOTATION } from '../../snapshots/provenance.js'
import { selectedKind, selectedObjects } from '../../snapshots/resource-selector.js'
import { SOURCE_ANNOTATION, withAnnotation } from '../../sync/marks.js'

/** One value of a ConfigMap or Secret. Its text is undefined if its bytes are not UTF-8. */
interface WrappedText {
  readonly key: string
  readonly text: string | undefined
}

export function textsIn(wrapper: KubeObject): WrappedText[] {
  const valuesAt = (field: string, isEncoded: boolean): WrappedText[] =>
    Object.entries(isFields(wrapper[field]) ? wrapper[field] : {}).map(([key, value]) => {
      const written = typeof value === 'string' ? value : ''
      return { key, text: isEncoded ? decodeBase64(written, { fatal: true }) : written }
    })
  // Only a plan can meet `stringData`, in a manifest that the hub could not be asked about.
  const texts = [
    ...valuesAt('data', wrapper.kind === 'Secret'),
    ...valuesAt('binaryData', true),
    ...valuesAt('stringData', false),
  ]
  return [...new Map(texts.map((each) => [each.key, each])).values()].sort((left, right) =>
    compareText(left.key, right.key),
  )
}

/** No server has judged it, and this much must hold before it can be stored and marked. */
const Manifest = struct(
  {
    ...selectedKind,
    metadata: struct(
      { name: selectedObjects.name },
      {
        namespace: selectedObjects.namespace,
        labels: mapOf(text),
        annotations: mapOf(text),
        managedFields: listOf(struct({}, {}, 'keep')),
      },
      'keep',
    ),
  },
  {},
  'keep',
)

/** A manifest as an object of either scope. Its kind decides which is placed. */
export interface Unwrapped {
  readonly namespaced: KubeObject
  readonly clusterWide: KubeObject
  readonly namesNamespace: boolean
}

function unwrapped(wrapper: KubeObject, manifest: KubeObject): Unwrapped {
  const { namespace, name, uid, creationTimestamp } = wrapper.metadata
  const marked = withAnnotation(
    cleanResource(manifest),
    UNWRAPPED_ANNOTATION,
    `${wrapper.kind}/${namespace}/${name}`,
  )
  // The wrapper is its source, so one that is made again may replace what cannot be changed.
  const object = amendMetadata(marked, { uid, creationTimestamp })
  return {
    namespaced: amendMetadata(object, { namespace: manifest.metadata.namespace ?? namespace }),
    clusterWide: {
      ...object,
      metadata: { ...omit(object.metadata, ['namespace']), name: object.metadata.name },
    },
    namesNamespace: manifest.metadata.namespace !== undefined,
  }
}

/** A null is a field that is not set, and so is an empty namespace. */
function withoutBlanks(manifest: KubeObject): unknown {
  const plain = mergePatch(undefined, manifest)
  return manifest.metadata.namespace === '' ? mergePatch(plain, { metadata: { namespace: null } }) : plain
}

/** The objects in one value, from what the parser made of it. It may quote the text, so a Secret's gives only the line. */
export function unwrapValue(
  wrapper: KubeObject,
  key: string,
  parsed: E.Either<DecodeError, readonly KubeObject[]> | undefined,
): E.Either<InvalidManifest, readonly Unwrapped[]> {
  const invalid = (flaw: string, detail?: string): E.Either<InvalidManifest, never> =>
    E.left({
      _tag: 'InvalidManifest',
      wrapper: refOf(wrapper),
      flaw: `key ${key}: ${flaw}${detail && !isConfidential(wrapper) ? `: ${detail}` : ''}`,
    })
  const detailOf = ({ problems: [first] }: DecodeError): string | undefined =>
    first && renderProblem({ ...first, position: undefined })
  if (parsed === undefined) return invalid('it is not UTF-8 text')
  if (E.isLeft(parsed))
    return invalid(
      `no valid manifest at line ${parsed.left.problems[0]?.position?.line ?? 1}`,
      detailOf(parsed.left),
    )
  return E.traverseArrayWithIndex((index, manifest: KubeObject) => {
    const checked = decode(Manifest, withoutBlanks(manifest))
    return E.isLeft(checked)
      ? invalid(`the kind or metadata of manifest ${index + 1} is not valid`, detailOf(checked.left))
      : E.right(unwrapped(wrapper, checked.right as KubeObject))
  })(parsed.right)
}

export const givenTwice = (wrapper: KubeObject, object: KubeObject): InvalidManifest => ({
  _tag: 'InvalidManifest',
  wrapper: refOf(wrapper),
  flaw: `${describeRef(object)} is selected twice, with different content`,
})

/** Whether a wrapper that cannot be read may be meant to hold this copy, or else to name it. It errs towards yes. */
export function mayHold(wrapper: KubeObject, { kind, metadata }: KubeObject, orName: boolean): boolean {
  if (own(metadata.annotations, SOURCE_ANNOTATION) === wrapper.metadata.uid) return true
  const texts = textsIn(wrapper).map(({ text = '' }) => text)
  return texts.some((each) => each.includes(metadata.name) && (orName || each.includes(kind)))
}
