import { compareText } from '../../../core/objects/json/fields.js'
import { escapeMarkup } from '../markup.js'
import type { Mark } from './mark.js'

type About = Pick<Mark, 'cluster' | 'object'>

/** A menu's choices, each with a class. The class is a number, so that no user's text reaches a selector. */
class Menu {
  private readonly classes: ReadonlyMap<string, string>

  constructor(
    private readonly name: keyof About,
    prefix: string,
    choices: Iterable<string>,
  ) {
    this.classes = new Map([...new Set(choices)].map((choice, i) => [choice, `${prefix}${name[0]}${i}`]))
  }

  classOf(choice: string | undefined): string[] {
    const found = choice === undefined ? undefined : this.classes.get(choice)
    return found ? [found] : []
  }

  rules(): string[] {
    return [...this.classes.values()].map(
      (each) => `.filters:has([value=${each}]:checked) ~ * .${each} { --other-${this.name}: initial }`,
    )
  }

  markup(label: string, show: (text: string) => string): string {
    const options = [...this.classes].map(
      ([choice, each]) => `<option value="${each}">${show(choice)}</option>`,
    )
    return `<label>${label} <select class="by-${this.name}"><option value="">all</option>${options.join('')}</select></label>`
  }
}

/** The filters of one run. They are style rules, so they work where scripts are blocked, as in CI's viewers. */
export class Filters {
  private readonly clusters: Menu
  private readonly objects: Menu

  constructor(prefix: string, clusters: Iterable<string>, objects: readonly string[]) {
    this.clusters = new Menu('cluster', prefix, clusters)
    this.objects = new Menu('object', prefix, objects.toSorted(compareText))
  }

  /** For an element that shows only while the filters choose something that one of these is about. */
  classesOf(subjects: readonly About[]): string {
    const each = subjects.flatMap(({ cluster, object }) => [
      ...this.clusters.classOf(cluster),
      ...this.objects.classOf(object),
    ])
    return ['filtered', ...new Set(each)].join(' ')
  }

  rules(): string {
    return [...this.clusters.rules(), ...this.objects.rules()].join('\n')
  }

  markup(scrub: (text: string) => string, folds: boolean): string {
    const unfold = `<label><input type="checkbox" class="unfold-all"> Show Kubernetes' own writes</label>`
    return `<form class="filters">${this.clusters.markup('Cluster', escapeMarkup)}
${this.objects.markup('Object', (text) => escapeMarkup(scrub(text)))}
${folds ? unfold : ''}<button type="reset">Reset</button></form>`
  }
}
