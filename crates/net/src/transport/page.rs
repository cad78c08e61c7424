//! The address of a browser build, for invite links that open in one.

use std::str::FromStr;

use url::Url;

use super::{Detail, Invite, NetworkError, RoomCode};

/// The field of a link that asks for a spectator's place.
const WATCH: &str = "watch=1";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WebPage(Url);

impl FromStr for WebPage {
    type Err = NetworkError;

    fn from_str(text: &str) -> Result<Self, NetworkError> {
        let url =
            Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut url = url.ok_or_else(|| NetworkError::BadPage { text: Detail::new(text) })?;
        url.set_fragment(None);
        Ok(Self(url))
    }
}

impl Invite {
    /// The same invitation, with links that open `page`.
    pub(crate) fn through(self, page: Option<&WebPage>) -> Self {
        let fragment = self.link.as_deref().and_then(|link| link.split_once('#'));
        let Some((WebPage(page), (_, fragment))) = page.zip(fragment) else { return self };
        let link = format!("{page}#{fragment}");
        // In a room with no code the address is the invitation, and no link can hide it.
        let watch_link = (!self.has_code()).then(|| format!("{link},{WATCH}"));
        Self { watch_link, link: Some(link), ..self }
    }

    pub fn has_code(&self) -> bool {
        self.room.parse::<RoomCode>().is_ok()
    }

    pub(crate) fn is_on_page(&self) -> bool {
        self.link.as_deref().is_some_and(|link| link.starts_with("http"))
    }

    /// The same invitation, with a watch link that holds `gallery` in place of the room's code.
    pub(crate) fn with_gallery(self, gallery: Option<RoomCode>) -> Self {
        let Some(link) = self.link.as_ref().filter(|_| self.has_code()) else { return self };
        let to_watch =
            |code: RoomCode| format!("{},{WATCH}", link.replace(&self.room, &code.to_string()));
        Self { watch_link: gallery.map(to_watch), ..self }
    }

    pub fn is_to_watch(link: &str) -> bool {
        has_field(link, WATCH) || super::live::Station::find(link).is_some()
    }

    /// Whether it asks for the view for streaming.
    pub fn is_to_stream(link: &str) -> bool {
        has_field(link, "clean=1")
    }
}

fn has_field(link: &str, wanted: &str) -> bool {
    super::invite::bare(link)
        .split([',', '&', '#'])
        .any(|field| field.trim().eq_ignore_ascii_case(wanted))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transport::Target;

    #[test]
    fn both_links_open_the_page_and_only_one_names_the_room() {
        let target: Target = "x#room=7KQ2M-X9TB4,server=wss://a.test".parse().unwrap();
        let page = " HTTPS://b.test/play/#old\n".parse().unwrap();
        let invite = target.invite().through(Some(&page));
        assert_eq!(invite.watch_link, None);
        let invite = invite.with_gallery("WATCH-00000".parse().ok());
        let (link, watch_link) = (invite.link.unwrap(), invite.watch_link.unwrap());
        assert_eq!(link, "https://b.test/play/#room=7KQ2M-X9TB4,server=wss://a.test");
        assert_eq!([&link, &watch_link].map(|link| Invite::is_to_watch(link)), [false, true]);
        assert_eq!(watch_link, "https://b.test/play/#room=WATCH-00000,server=wss://a.test,watch=1");
        assert_eq!(format!("{link},watch=1").parse().as_ref(), Ok(&target));
        assert_eq!(target.invite().through(None), target.invite());
    }

    #[test]
    fn only_a_web_address_is_a_page() {
        for text in ["", "b.test", "ws://b.test", "javascript:alert(1)"] {
            assert!(matches!(text.parse::<WebPage>(), Err(NetworkError::BadPage { .. })), "{text}");
        }
    }
}
