import { useLayoutEffect, useState, type RefObject } from 'react';

/** `wide` is a laptop's; `tall` and `flat` are a phone's, upright and on its side. */
type Layout = 'wide' | 'tall' | 'flat';

function layoutFor({ clientWidth: width, clientHeight: height }: Element): Layout {
  if (width < 1.15 * height) return 'tall';
  return width >= 960 && height >= 480 ? 'wide' : 'flat';
}

export function useLayout(box: RefObject<Element | null>): Layout {
  const [layout, setLayout] = useState<Layout>('wide');
  useLayoutEffect(() => {
    const element = box.current!;
    const measure = (): void => setLayout(layoutFor(element));
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(element);
    return () => observer.disconnect();
  }, [box]);
  return layout;
}
