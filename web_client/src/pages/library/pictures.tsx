/** Matrices as pictures. Time runs to the right. */

import { useEffect, useRef } from "preact/hooks";

type Colour = readonly [number, number, number];

const GROUP_COLOURS: Colour[] = [
  [98, 190, 240],
  [124, 214, 160],
  [186, 158, 250],
];
const GROUND: Colour = [17, 20, 33];
const WILDCARD: Colour = [62, 67, 90];
/** From alike to unlike. */
const HEAT: Colour[] = [
  [255, 236, 200],
  [255, 170, 105],
  [176, 84, 122],
  [58, 50, 112],
  [14, 16, 30],
];
const WIDEST = 2400;

interface Props {
  label: string;
  width: number;
  height: number;
  /** The picture is painted again when one of these changes. */
  from: unknown[];
  colourAt(x: number, y: number): Colour;
}

function Picture({ label, width, height, from, colourAt }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const image = new ImageData(width, height);
    for (let at = 0; at < width * height; at++) {
      image.data.set(colourAt(at % width, Math.floor(at / width)), 4 * at);
      image.data[4 * at + 3] = 255;
    }
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [width, height, ...from]);
  return <canvas ref={canvas} width={width} height={height} role="img" aria-label={label} />;
}

interface MatrixProps {
  label: string;
  groups: Record<string, string[]>;
  /** A row for each step and a column for each feature: 0, 1, or 0.5 for a wildcard. */
  values: ArrayLike<number>;
  start?: number;
  end?: number;
}

export function FeatureMatrix({ label, groups, values, start = 0, end }: MatrixProps) {
  const colours = Object.values(groups).flatMap((names, at) => names.map(() => GROUP_COLOURS[at]));
  const steps = (end ?? values.length / colours.length) - start;
  const width = Math.min(steps, WIDEST);
  const colourAt = (x: number, y: number) => {
    const value = values[(start + Math.floor((x * steps) / width)) * colours.length + y];
    return value === 1 ? colours[y] : value ? WILDCARD : GROUND;
  };
  const from = [values, start, end];
  return <Picture {...{ label, width, from, colourAt }} height={colours.length} />;
}

export function SimilarityMatrix({ distances }: { distances: Float32Array }) {
  const size = Math.round(Math.sqrt(distances.length));
  const known = distances.filter(Number.isFinite).sort();
  const far = known[Math.floor(0.9 * known.length)] || 1;
  const colourAt = (x: number, y: number): Colour => {
    const share = Math.max(0, distances[(size - 1 - y) * size + x] / far) ** 0.7;
    const place = (HEAT.length - 1) * (share < 1 ? share : 0.9999);
    const [a, b] = HEAT.slice(Math.floor(place));
    const mixed = (at: number) => a[at] + (place % 1) * (b[at] - a[at]);
    return [mixed(0), mixed(1), mixed(2)];
  };
  return (
    <Picture
      label="Self-similarity matrix"
      width={size}
      height={size}
      from={[distances]}
      colourAt={colourAt}
    />
  );
}
