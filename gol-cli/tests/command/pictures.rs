//! `gol render` and `gol plot`, read back by decoders.

use std::fs::File;
use std::io::BufReader;

use crate::Desk;

fn as_text(pixels: &[u8], width: usize) -> String {
    let row = |row: &[u8]| {
        String::from_iter(row.iter().map(|&pixel| ['.', 'O', '+'][usize::from(pixel)]))
    };
    Vec::from_iter(pixels.chunks(width).map(row)).join("/")
}

fn png(desk: &Desk) -> String {
    let (pixels, width, _) = decoded(desk);
    as_text(&pixels, width)
}

/// The bytes of the pixels, the width and the palette.
fn decoded(desk: &Desk) -> (Vec<u8>, usize, Vec<u8>) {
    let mut reader = png::Decoder::new(BufReader::new(File::open(desk.path("out.png")).unwrap()))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width;
    (
        pixels,
        width as usize,
        reader.info().palette.as_deref().unwrap_or_default().into(),
    )
}

fn frames(desk: &Desk, arguments: &str) -> Vec<String> {
    desk.text(&format!("render {arguments} --cell-size 1 -o out.gif"));
    let decoder = gif::DecodeOptions::new()
        .read_info(File::open(desk.path("out.gif")).unwrap())
        .unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    decoder
        .into_iter()
        .map(Result::unwrap)
        .map(|frame| as_text(&frame.buffer, frame.width.into()))
        .collect()
}

#[test]
fn a_png_shows_the_cells_of_its_region_at_their_size() {
    let desk = Desk::new();
    desk.text("render glider --cell-size 1 -o out.png");
    assert_eq!(png(&desk), "...../..O../...O./.OOO./.....");
    desk.text("render glider -g 4 --cell-size 2 --region 2,1,2,2 -o out.png");
    assert_eq!(png(&desk), "OO../OO../..OO/..OO");
}

#[test]
fn a_pattern_too_large_is_scaled_down_with_a_note() {
    let desk = Desk::new();
    let (code, _, errors) =
        desk.run("render gosper-gun -g 1e30 --max-size 16 --no-shading -o out.png");
    assert!(code == 0 && errors.contains("scaled down"), "{errors}");
    assert!(
        png(&desk)
            .split('/')
            .all(|row| (8..=16).contains(&row.len()))
            && png(&desk).matches('O').count() >= 8
    );
}

#[test]
fn a_gif_is_one_period_if_that_loops() {
    let desk = Desk::new();
    assert_eq!(
        frames(&desk, "blinker"),
        [
            "...../...../.OOO./...../.....",
            "...../..O../..O../..O../....."
        ]
    );
    for (arguments, count) in [
        ("block", 1),
        ("pentadecathlon", 15),
        ("pentadecathlon --every 6", 5),
        ("pulsar --frames 7", 7),
        ("lwss --follow", 4),
        ("lwss", 60),
        ("glider --rule B3/S23:T8,12", 96),
        ("diehard", 60),
    ] {
        assert_eq!(frames(&desk, arguments).len(), count, "{arguments}");
    }
}

#[test]
fn a_followed_spaceship_is_back_in_its_place_after_a_period() {
    let desk = Desk::new();
    for ship in ["glider", "lwss", "glider --rule B3/S23:T8,8"] {
        let frames = frames(&desk, &format!("{ship} --follow --frames 41"));
        assert!(
            frames[0] == frames[40] && frames[0] != frames[1] && frames[0].len() < 80,
            "{frames:?}"
        );
    }
}

#[test]
fn grid_lines_part_the_cells_in_a_picture_of_the_size_and_colours_asked_for() {
    let desk = Desk::new();
    desk.text("render 2o! --region 0,0,3,1 --grid --size 12x5 --colours ivory,#000080 --grid-colour f00 -o out.png");
    assert_eq!(
        png(&desk),
        ".++++++++++./.+OO+OO+..+./.+OO+OO+..+./.++++++++++./............"
    );
    assert_eq!(decoded(&desk).2, [255, 255, 240, 0, 0, 128, 255, 0, 0]);
}

#[test]
fn a_dot_of_many_cells_is_darker_the_more_it_has() {
    let desk = Desk::new();
    desk.text("render $4o2o2bo$4o2o$4o$4o! --region 0,1,16,4 --max-size 4 -o out.png");
    let (pixels, _, palette) = decoded(&desk);
    let [full, quarter, lone, empty] = [0, 1, 2, 3].map(|at| palette[3 * usize::from(pixels[at])]);
    assert!(
        full == 0x1b && full < quarter && quarter < lone && lone < 0xe0 && empty == 0xff,
        "{pixels:?}"
    );
}

/// The heights of the points of a chart's line, from the top.
fn heights_in(svg: &str) -> Vec<f64> {
    let line = svg
        .split("points=\"")
        .map(|rest| rest.split('"').next().unwrap())
        .max_by_key(|line| line.len());
    line.unwrap()
        .split_whitespace()
        .map(|point| point.split_once(',').unwrap().1.parse().unwrap())
        .collect()
}

/// A beacon has 6 cells and then 8. A pulsar has three populations.
#[test]
fn a_long_chart_shows_each_phase_of_an_oscillator() {
    let desk = Desk::new();
    for (arguments, populations) in [
        ("beacon -g 10000", 2),
        ("beacon -g 1e9", 2),
        ("pulsar -g 3e6", 3),
    ] {
        desk.text(&format!("plot {arguments} -o out.svg"));
        let mut heights = heights_in(&desk.read("out.svg"));
        heights.sort_by(f64::total_cmp);
        heights.dedup();
        assert_eq!(heights.len(), populations, "{arguments}");
    }
}

#[test]
fn a_chart_has_a_point_for_each_generation_and_its_title_as_text() {
    let desk = Desk::new();
    let heights = |flags: &str| {
        desk.text(&format!(
            "plot r-pentomino -g 1103 --title </text><b>& {flags} -o out.svg"
        ));
        let svg = desk.read("out.svg");
        assert!(
            svg.contains("&lt;/text&gt;&lt;b&gt;&amp;")
                && svg.contains("generation")
                && svg.contains("1,000")
        );
        heights_in(&svg)
    };
    // It starts with 5 cells, has 319 at generation 821, and ends with 116.
    for (flags, scale) in [("", (|cells| cells) as fn(f64) -> f64), ("--log", f64::ln)] {
        let heights = heights(flags);
        let share = (heights[1103] - heights[0]) / (heights[821] - heights[0]);
        assert!(
            (share - (scale(116.0) - scale(5.0)) / (scale(319.0) - scale(5.0))).abs() < 0.01,
            "{flags} {share}"
        );
    }
    desk.text("plot r-pentomino -g 1103 --size 400x300 -o out.png");
    let (pixels, width, _) = decoded(&desk);
    assert!(
        width == 400
            && pixels
                .chunks(3)
                .filter(|&pixel| pixel == [0x1f, 0x6f, 0xd0])
                .count()
                > 300
    );
}

#[test]
fn a_picture_that_is_drawn_in_strips_has_every_row_in_its_place() {
    let desk = Desk::new();
    desk.text("soup 1500x1500 --density 0.1 -o soup.cells");
    let expected = desk.read("soup.cells").trim_end().replace('\n', "/");
    let command =
        "render soup.cells --region 0,0,1500,1500 --cell-size 1 --frames 1 --memory 8M -o";
    desk.text(&format!("{command} out.png"));
    desk.text(&format!("{command} out.gif"));
    let mut decoder = gif::DecodeOptions::new()
        .read_info(File::open(desk.path("out.gif")).unwrap())
        .unwrap();
    assert!(
        png(&desk) == expected
            && as_text(&decoder.read_next_frame().unwrap().unwrap().buffer, 1500) == expected
    );
}

#[test]
fn a_delay_is_the_nearest_hundredth_of_a_second() {
    let desk = Desk::new();
    for (milliseconds, hundredths) in [(24, 2), (29, 3), (65535, 6553)] {
        desk.text(&format!(
            "render blinker --frames 1 --delay {milliseconds} -o out.gif"
        ));
        let mut decoder = gif::DecodeOptions::new()
            .read_info(File::open(desk.path("out.gif")).unwrap())
            .unwrap();
        assert_eq!(
            decoder.read_next_frame().unwrap().unwrap().delay,
            hundredths
        );
    }
}

#[test]
fn a_name_stays_text_inside_an_svg() {
    let desk = Desk::new();
    desk.write("named.rle", "#N </title><script>&\x07\nx = 3, y = 1\n3o!");
    desk.text("render named.rle -o out.svg");
    let svg = desk.read("out.svg");
    assert!(
        svg.contains("<title>&lt;/title&gt;&lt;script&gt;&amp;\u{fffd}</title>")
            && svg.contains("M1 1h3v1h-3z")
    );
}

#[test]
fn a_picture_that_is_scaled_down_shows_nothing_outside_its_region() {
    let desk = Desk::new();
    desk.text("render o102$102bo! --region 0,0,100,100 --max-size 16 --no-shading -o out.png");
    assert_eq!(png(&desk).matches('O').count(), 1);
}

#[test]
fn a_picture_past_a_backends_range_is_a_limit() {
    assert_eq!(
        Desk::new()
            .run("render glider -g 10^100 --backend tile -o out.png")
            .0,
        3
    );
}

/// The pulsar has 48, 56 and 72 cells, and the axis starts at 0.
#[test]
fn a_thick_line_stays_within_the_populations() {
    const LINE: [u8; 3] = [0x1f, 0x6f, 0xd0];
    const AXIS: [u8; 3] = [0x1b, 0x1f, 0x27];
    let desk = Desk::new();
    desk.text("plot pulsar -g 3000 --size 1600x1000 -o out.png");
    let (pixels, width, _) = decoded(&desk);
    let count =
        |row: &[u8], colour: [u8; 3]| row.chunks(3).filter(|pixel| *pixel == colour).count();
    let rows: Vec<&[u8]> = pixels.chunks(3 * width).collect();
    let axis = rows
        .iter()
        .rposition(|row| count(row, AXIS) > width / 2)
        .unwrap();
    let highest = rows.iter().position(|row| count(row, LINE) > 0).unwrap();
    let lowest = rows.iter().rposition(|row| count(row, LINE) > 0).unwrap();
    let ratio = (axis - highest) as f64 / (axis - lowest) as f64;
    assert!((ratio - 72.0 / 48.0).abs() < 0.02, "{ratio}");
}
