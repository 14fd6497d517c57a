//! `gol render`, read back by decoders.

use std::fs::File;
use std::io::BufReader;

use crate::Desk;

fn as_text(pixels: &[u8], width: usize) -> String {
    let row = |row: &[u8]| String::from_iter(row.iter().map(|&pixel| ['.', 'O'][usize::from(pixel)]));
    Vec::from_iter(pixels.chunks(width).map(row)).join("/")
}

fn png(desk: &Desk) -> String {
    let mut reader = png::Decoder::new(BufReader::new(File::open(desk.path("out.png")).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width;
    as_text(&pixels, width as usize)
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
    let (code, _, errors) = desk.run("render gosper-gun -g 1e30 --max-size 16 -o out.png");
    assert!(code == 0 && errors.contains("scaled down"), "{errors}");
    assert!(png(&desk).split('/').all(|row| (8..=16).contains(&row.len())) && png(&desk).matches('O').count() >= 8);
}

#[test]
fn a_gif_loops_through_the_generations() {
    let desk = Desk::new();
    desk.text("render blinker --frames 2 --cell-size 1 -o out.gif");
    let decoder = gif::DecodeOptions::new().read_info(File::open(desk.path("out.gif")).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let frames = Vec::from_iter(decoder.into_iter().map(|frame| as_text(&frame.unwrap().buffer, 5)));
    assert_eq!(frames, ["...../...../.OOO./...../.....", "...../..O../..O../..O../....."]);
}

#[test]
fn a_picture_that_is_drawn_in_strips_has_every_row_in_its_place() {
    let desk = Desk::new();
    desk.text("soup 1500x1500 --density 0.1 -o soup.cells");
    let expected = desk.read("soup.cells").trim_end().replace('\n', "/");
    let command = "render soup.cells --region 0,0,1500,1500 --cell-size 1 --frames 1 --memory 8M -o";
    desk.text(&format!("{command} out.png"));
    desk.text(&format!("{command} out.gif"));
    let mut decoder = gif::DecodeOptions::new().read_info(File::open(desk.path("out.gif")).unwrap()).unwrap();
    assert!(png(&desk) == expected && as_text(&decoder.read_next_frame().unwrap().unwrap().buffer, 1500) == expected);
}

#[test]
fn a_delay_is_the_nearest_hundredth_of_a_second() {
    let desk = Desk::new();
    for (milliseconds, hundredths) in [(24, 2), (29, 3), (65535, 6553)] {
        desk.text(&format!("render blinker --frames 1 --delay {milliseconds} -o out.gif"));
        let mut decoder = gif::DecodeOptions::new().read_info(File::open(desk.path("out.gif")).unwrap()).unwrap();
        assert_eq!(decoder.read_next_frame().unwrap().unwrap().delay, hundredths);
    }
}

#[test]
fn a_name_stays_text_inside_an_svg() {
    let desk = Desk::new();
    desk.write("named.rle", "#N </title><script>&\x07\nx = 3, y = 1\n3o!");
    desk.text("render named.rle -o out.svg");
    let svg = desk.read("out.svg");
    assert!(svg.contains("<title>&lt;/title&gt;&lt;script&gt;&amp;\u{fffd}</title>") && svg.contains("M1 1h3v1h-3z"));
}
