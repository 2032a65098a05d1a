import type { ComponentProps, ReactNode } from 'react';
import type { IconButtonProps } from './controls';

interface ButtonProps extends ComponentProps<'button'> {
  readonly primary?: boolean;
}

/** A text button that does not submit its form. `className` replaces the default style. */
export function Button({ primary, ...button }: ButtonProps): ReactNode {
  return <button type="button" className={primary ? 'button primary' : 'button'} {...button} />;
}

/** A button with an icon and a label. Narrow layouts may hide the label. */
export function LabelledButton({ icon: Icon, label, ...button }: IconButtonProps): ReactNode {
  return (
    <Button aria-label={label} {...button}>
      <Icon aria-hidden />
      <span>{label}</span>
    </Button>
  );
}

type TextFieldProps = ComponentProps<'input'> & { readonly label: string };

export function TextField({ label, ...input }: TextFieldProps): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      <input {...input} />
    </label>
  );
}

type Definitions = readonly (readonly [term: string, description: ReactNode])[];

export function DefinitionList({ items }: { readonly items: Definitions }): ReactNode {
  return (
    <dl className="pairs">
      {items.map(([term, description]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{description}</dd>
        </div>
      ))}
    </dl>
  );
}
